"""With --input, a program finds the case where it looks, and the user's files stay as they are."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest

from pipeline.coach.test import copy
from pipeline.coach.test.folder import copied_folder
from pipeline.coach.test.program import Program
from pipeline.errors import UsageError
from tests.helpers import needs_sh, write


@pytest.fixture(autouse=True)
def project(in_a_folder_of_its_own, monkeypatch):
    for name in ("outside/in", "top/in", "top/day/in", "top/.hidden/in"):
        write(name, "1")
    monkeypatch.chdir("top")
    if os.name == "nt":
        return
    for link, target in {"far": "../outside", "near": "day", "link": "../outside/in"}.items():
        os.symlink(target, link)
    os.symlink("../outside/new", "dangling")


def files():
    return {path: path.read_bytes() for path in Path("..").rglob("*") if path.is_file()}


def answers(path, *command):
    before = files()
    with copied_folder(path, command) as folder:
        program = Program(command, 60, folder=folder)
        found = [program.ask(text).answer for text in ("42", "43")]
    assert files() == before
    return found


@needs_sh
@pytest.mark.parametrize(
    "path",
    ["in", "day/in", ".hidden/in", "far/in", "near/in", "link", "dangling", "far/a/b"],
)
def test_the_case_is_at_the_path_and_not_even_the_program_can_write_the_real_file(path):
    assert answers(path, "sh", "-c", f"cat {path}; echo 7 > {path}") == [42, 43]


@needs_sh
@pytest.mark.parametrize("where", [".", "day", ".hidden", "near"])
@pytest.mark.parametrize("name", [str, os.path.abspath])
def test_a_file_is_found_beside_the_script(where, name):
    write(f"{where}/solve.sh", 'cat "$(dirname "$(realpath "$0")")/in"')
    for path in ("in", name(f"{where}/in")):
        assert answers(path, "sh", name(f"{where}/solve.sh")) == [42, 43]


@pytest.mark.parametrize("path", ["in", "day/in"])
def test_a_python_program_finds_the_case_and_what_it_writes_is_undone(path):
    script = f"""
import pathlib
print(int(open({path!r}).read()) + int(pathlib.Path(".hidden/in").read_text()))
pathlib.Path(".hidden/in").write_text("700")
"""
    assert answers(path, sys.executable, str(write("solve.py", script))) == [43, 44]


@needs_sh
def test_no_run_sees_what_the_last_one_left():
    script = "test -e day/cache || cp in day/cache; cat day/cache; echo 7 > near/in"
    assert answers("in", "sh", "-c", script) == [42, 43]


@needs_sh
@pytest.mark.parametrize(
    "damage", ["echo 7 >day/in", "rm -r day", "chmod 0 day", "rm -r day; ln -s .hidden day"]
)
def test_what_a_run_changes_is_put_back(damage):
    write("day/in", "100")
    script = f"echo $(($(cat in) + $(cat day/in))); {damage}"
    assert answers("in", "sh", "-c", script) == [142, 143]


@needs_sh
def test_no_link_or_variable_leads_to_the_users_files(monkeypatch):
    os.symlink(os.path.abspath("in"), ".hidden/back")
    os.symlink(os.path.abspath("."), "../outside/home")
    os.symlink("loop", "loop")
    monkeypatch.setenv("OUT", os.path.abspath("day/in"))
    monkeypatch.setenv("CARGO_TARGET_DIR", os.path.abspath("../outside"))
    names = f"link dangling far/in far/home/in .hidden/back $OUT $CARGO_TARGET_DIR {Path.cwd()}/new"
    assert answers("in", "sh", "-c", f"cat .hidden/back; echo | tee {names}") == [42, 43]


@needs_sh
def test_a_script_above_the_folder_runs_in_the_copy_too():
    write("../solve.sh", 'cat in; echo 7 > "$(dirname "$0")/outside/in"')
    assert answers("in", "sh", "../solve.sh") == [42, 43]


@needs_sh
def test_only_the_input_is_newer_than_what_was_built():
    for name, time in {"in": 1000, "source": 1000, "target/built": 2000}.items():
        os.utime(write(name, "1"), (time, time))
    script = "test target/built -nt source && test in -nt target/built && cp in target/built"
    assert answers("in", "sh", "-c", f"{script} && cat target/built") == [42, 43]


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
@pytest.mark.parametrize("path", ["in", "link"])
def test_a_built_rust_project_is_rebuilt_with_the_case_in_the_copy_alone(path):
    write("Cargo.toml", '[package]\nname = "day"\nversion = "0.1.0"\nedition = "2021"')
    write("src/main.rs", f'fn main() {{ println!("{{}}", include_str!("../{path}")) }}')
    command = ["cargo", "run", "--quiet", "--offline"]
    assert subprocess.check_output(command, text=True) == "1\n"
    assert answers(path, *command) == [42, 43]


@needs_sh
@pytest.mark.parametrize("python", [[".venv/bin/python", "-B"], ["sh", "-c"]])
def test_a_python_environment_works_and_does_not_count_towards_the_limit(python, monkeypatch):
    venv.create(".venv", symlinks=True)
    version = "python{}.{}".format(*sys.version_info)
    write(f".venv/lib/{version}/site-packages/mine.py", "print(open('in').read())" + " " * 5000)
    write("solve.py", "import mine")
    monkeypatch.setattr(copy, "MAX_BYTES", 5000)
    last = ".venv/bin/python -B solve.py" if python[0] == "sh" else "solve.py"
    assert answers("in", *python, last) == [42, 43]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES"])
def test_a_folder_over_the_limit_is_refused_with_its_largest_part(limit, monkeypatch):
    for number in range(50):
        write(f"large/{number}", "1")
    monkeypatch.setattr(copy, limit, 40)
    with pytest.raises(UsageError, match="largest part in 'large'; start in a folder"):
        answers("in", "cat", "in")


@needs_sh
@pytest.mark.parametrize(
    ("script", "status"), [("echo 1", 1), (f"kill -{signal.SIGINT:d} $PPID; sleep 60", 130)]
)
def test_the_copy_is_removed_even_after_ctrl_c(cli, script, status, monkeypatch, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    result = cli("test", "--rules", "camel", "--input", "in", "--", "sh", "-c", script)
    assert result.status == status
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("path", ["../outside/in", "/in", "day/../../in", "day", "", "in/in"])
def test_a_path_that_is_outside_or_no_file_is_a_usage_error(path):
    with pytest.raises(UsageError, match="--input"):
        answers(path, "true")
