"""Hidden files and folders are read only if they are a poker site's."""

import zipfile

import pytest

from tests.helpers import DATA, ask, load, write
from tests.histories.samples import HAND
from tests.sources.test_archives import zipped

SUMMARY = next(
    text
    for path in sorted((DATA / "tournaments").rglob("*.txt"))
    if "Seat 1" not in (text := path.read_text("utf-8"))
)
CAMEL = "32T3K 765\n"
READ = {
    ".Ann/h.txt": HAND,
    ".Ann/2025/h.txt": HAND,
    ".Bob/history/h.txt": HAND.encode("utf-16"),
    ".Cy/summary.txt": SUMMARY,
    ".table.txt": HAND,
}
IGNORED = {
    ".Ann/._h.phh": "\0\5\26\7",
    ".Ann/.h.txt.swp": HAND,
    ".Ann/.#h.txt": HAND,
    ".Ann/.ipynb_checkpoints/h.txt": HAND,
    ".Trash/h.txt": HAND,
    ".stversions/h.txt": HAND,
    "__MACOSX/.Ann/h.txt": HAND,
    ".venv/lib/h.txt": HAND,
    ".venv/a.log": "",
    ".camel/a.txt": CAMEL,
    ".camel.txt": CAMEL,
}


@pytest.mark.parametrize("top", ["in/", "in/w.zip#"])
def test_only_a_sites_hidden_files_and_folders_are_read(top):
    if top == "in/":
        for name, content in (READ | IGNORED).items():
            write(top + name, content)
    else:
        zipped("in/w.zip", READ | IGNORED)
    summary = load("in")
    assert {name for (name,) in ask("select source from sources")} == {top + name for name in READ}
    assert not [notice for notice in summary.notices if "passed over" in notice]


def test_a_hidden_member_that_cannot_be_unpacked_is_named():
    write("in/a.txt", CAMEL)
    zipped("in/w.zip", {".Ann/h.txt": HAND}, zipfile.ZIP_BZIP2)
    assert "in/w.zip#.Ann/h.txt: not read" in load("in").notices[0]
