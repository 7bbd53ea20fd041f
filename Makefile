PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)

.PHONY: run test test-oldest lint bench

run: .venv/.installed
	$(BIN)/pipeline run data/camel data/poker
	@echo
	$(BIN)/pipeline run data/histories/pokerstars.txt

test: .venv/.dev-installed .venv/stock-duckdb
	$(BIN)/pytest -n auto --dist worksteal

# The same tests, with each dependency at the floor that pyproject.toml gives it.
test-oldest: .venv/stock-duckdb
	$(PYTHON) -m venv .venv/oldest
	sed -n 's/^  "\([a-z0-9-]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > .venv/oldest/floors.txt
	.venv/oldest/$(SCRIPTS)/pip install --quiet -c .venv/oldest/floors.txt --editable '.[dev]'
	.venv/oldest/$(SCRIPTS)/pytest -n auto --dist worksteal

lint: .venv/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint sql tests/audits

bench: .venv/.dev-installed .venv/pokerdf
	$(BIN)/python tests/bench/run.py $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed

# The oldest client that must open our databases, kept apart from the DuckDB that we run on.
.venv/stock-duckdb: | $(BIN)/pip
	$(BIN)/pip install --quiet --no-warn-conflicts --target $@ 'duckdb==1.4.*'

# A peer of the benchmark. It brings pandas, which PyArrow would then import in our own runs.
.venv/pokerdf: | $(BIN)/pip
	$(PYTHON) -m venv $@
	$@/$(SCRIPTS)/pip install --quiet 'pokerdf==1.8.*'
