"""The shape of the package: what imports what, and what a wheel holds."""

import ast
import os
import subprocess
import sys
import zipfile
from functools import cache

import pytest
from hatchling.build import build_wheel

import pipeline
from pipeline import histories
from tests.helpers import EXAMPLE, ROOT, make_database, write

# In each package, a module may import from its own part, and from the layers before its own.
LAYERS = {
    "pipeline": [
        {"cards", "defaults", "disk", "errors", "interrupts", "layouts", "version", "words"},
        {"advice", "aliases", "arrays", "corrections", "spelling", "watcher", "workers"},
        {"rules", "sources"},
        {"options"},
        {"classify", "hands", "histories"},
        {"odds", "reading"},
        {"store"},
        {"report", "coach"},
        {"console", "steps"},
        {"query"},
        {"api"},
        {"cli", "__init__"},
        {"__main__"},
    ],
    "pipeline.histories": [
        {"clock", "faults", "positions", "rows"},
        {"amounts", "cards", "columns"},
        {"prices", "record"},
        {"antes", "builder", "games", "replay", "split"},
        {"grammar", "pots", "showdown"},
        {"payout"},
        {"settle", "sites"},
        {"batch", "summaries", "unfinished"},
        {"files"},
        {"__init__"},
    ],
    "pipeline.coach": [{"explain"}, {"check"}, {"puzzles"}, {"deal"}, {"test"}],
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


@cache
def every_import():
    return [
        (".".join(path.relative_to(ROOT).with_suffix("").parts), name)
        for path in (ROOT / "pipeline").rglob("*.py")
        for name in imports(path)
    ]


@pytest.mark.parametrize("package", LAYERS)
def test_imports_point_one_way(package):
    layer = {part: number for number, parts in enumerate(LAYERS[package]) for part in parts}
    edges = {
        tuple(name.removeprefix(f"{package}.").partition(".")[0] for name in pair)
        for pair in every_import()
        if all(name.startswith(f"{package}.") for name in pair)
    }
    assert len(edges) > 2
    assert [(a, b) for a, b in edges if a != b and layer[b] >= layer[a]] == []


def test_histories_have_one_front_door():
    inside = "pipeline.histories."
    used = {
        name.removeprefix(inside)
        for module, name in every_import()
        if name.startswith(inside) and not module.startswith(inside)
    }
    assert used <= set(histories.__all__)


def test_a_run_of_camel_cards_loads_no_sites_patterns():
    make_database()
    script = "import sys, pipeline; pipeline.run(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, write("a.txt", EXAMPLE)]
    loaded = subprocess.check_output(command, text=True).split()
    assert [name for name in loaded if ".sites" in name] == ["pipeline.histories.sites"]


def heavy_imports(*arguments):
    script = """
import sys
from pipeline.cli.exits import run_command
assert run_command() == 0
print(*sys.modules)"""
    output = subprocess.check_output([sys.executable, "-c", script, *arguments], text=True)
    heavy = "duckdb jinja2 numpy polars pyarrow pyarrow.compute rich"
    return set(output.splitlines()[-1].split()) & set(heavy.split())


def test_help_loads_no_heavy_library():
    assert heavy_imports("run", "--help") == set()


def test_a_first_run_and_a_query_load_only_the_libraries_that_they_need():
    needed = {"duckdb", "numpy", "polars", "pyarrow"}
    assert heavy_imports("run", write("a.txt", EXAMPLE), "--db", "new.duckdb") == needed
    query = "select starting_hand from plays"
    assert heavy_imports("query", query, "--db", "new.duckdb") == {"duckdb"}


def test_a_wheel_holds_all_that_a_run_and_a_report_need(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir(ROOT)
        wheel = build_wheel(str(tmp_path))
    with zipfile.ZipFile(wheel) as files:
        files.extractall("site")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(["site", *sys.path])}
        return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)

    assert str(tmp_path) in run("-c", "from pipeline.store import sql; print(sql.FOLDER.resolve())")
    assert "5905" in run("-m", "pipeline", "run", write("a.txt", EXAMPLE))
    assert "KTJJT" in run("-m", "pipeline", "query", "--example", "joker_movers")
    assert run("-m", "pipeline", "report") == "Wrote report.html\n"
    assert run("-m", "pipeline", "--version") == f"pipeline {pipeline.__version__}\n"
