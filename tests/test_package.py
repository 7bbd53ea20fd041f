"""The shape of the package: what imports what, and what a wheel holds."""

import ast
import os
import subprocess
import sys
import zipfile

from hatchling.build import build_wheel

import pipeline
from tests.helpers import EXAMPLE, ROOT, write

# A module may import from its own part, and from the layers before its own.
LAYERS = [
    {"cards", "disk", "errors", "version", "words"},
    {"rules"},
    {"classify", "read"},
    {"store", "odds", "explain"},
    {"report", "check"},
    {"api", "deal"},
    {"cli", "__init__"},
    {"__main__"},
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_imports_point_one_way():
    layer = {part: number for number, parts in enumerate(LAYERS) for part in parts}
    edges = {
        (path.relative_to(ROOT).with_suffix("").parts[1], name.split(".")[1])
        for path in (ROOT / "pipeline").rglob("*.py")
        for name in imports(path)
        if name.startswith("pipeline.")
    }
    assert ("cli", "store") in edges
    assert [(a, b) for a, b in edges if a != b and layer[b] >= layer[a]] == []


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "pipeline", "run", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert loaded & {"typer", "duckdb", "numpy", "polars", "pyarrow"} == {"typer"}


def test_a_wheel_holds_all_that_a_run_and_a_report_need(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir(ROOT)
        wheel = build_wheel(str(tmp_path))
    with zipfile.ZipFile(wheel) as files:
        files.extractall("site")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": "site"}
        return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)

    assert str(tmp_path) in run("-c", "from pipeline.store import sql; print(sql.FOLDER.resolve())")
    assert "5905" in run("-m", "pipeline", "run", write("a.txt", EXAMPLE))
    assert run("-m", "pipeline", "report") == "Wrote report.html\n"
    assert run("-m", "pipeline", "--version") == f"pipeline {pipeline.__version__}\n"
