PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/.installed
	$(BIN)/pipeline run data

test: .venv/.dev-installed .venv/stock-duckdb
	$(BIN)/pytest -n auto

lint: .venv/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint sql

bench: .venv/.dev-installed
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
