import os
from pathlib import Path

import pipeline
from tests.helpers import discover, fill, needs_links, write


def names(found):
    return [Path(os.path.relpath(path)).as_posix() for path in found.files]


def test_a_folder_is_searched_recursively_in_order_for_known_suffixes():
    wanted = ["in/a.TXT", "in/b/c.csv.gz", "in/b/input", "in/d.phhs"]
    for name in [*wanted[::-1], "in/.hidden.txt", "in/.git/x.txt", "in/notes.md", "in/solve.py"]:
        write(name, "")
    assert names(discover(["in"])) == wanted


def test_one_notice_counts_the_files_that_might_hold_hands_but_have_another_suffix():
    quiet = "solve.py README.md pipeline.toml report.html hands.duckdb hands.duckdb.wal .a.log"
    for name in quiet.split():
        write(f"in/{name}", "")
    assert fill("in").notices == []
    for name in ("a/b.HH", "c.log.gz", "named.log"):
        write(f"in/{name}", "")
    (notice,) = fill("in", "in/a", "in/named.log").notices
    assert notice.startswith("in/a/b.HH and 1 other file: ")
    assert "passed over 2 files with another suffix (.hh, .log)" in notice


def test_a_file_named_outright_is_always_tried():
    assert names(discover([write(".odd.md", "")])) == [".odd.md"]


def test_a_workbook_in_a_folder_gets_a_notice():
    write("in/hands.numbers", b"PK\x03\x04")
    (notice,) = pipeline.run("in").notices
    assert "save it as .xlsx or CSV" in notice


@needs_links
def test_a_link_back_up_the_tree_is_not_followed():
    write("in/deep/a.txt", "")
    Path("in/deep/up").symlink_to("..")
    found = discover(["in"])
    assert names(found) == ["in/deep/a.txt"]
    ((_, notice),) = found.notices
    assert "loops back" in notice
