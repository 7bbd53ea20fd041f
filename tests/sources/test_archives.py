"""A zip archive is read as a folder."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest

from pipeline.sources import archives
from pipeline.sources.archives import as_member, close_archives
from pipeline.sources.faults import FileFault
from pipeline.sources.file import checksum
from tests.helpers import ask, discover, fill, load, read, write
from tests.sources.test_workbooks import ROWS, save

A, B = "32T3K 765\nT55J5 684\n", "KK677 28\n"


@pytest.fixture(autouse=True)
def closed():
    yield
    close_archives()


def zipped(name, members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return write(name, data.getvalue())


def names(found):
    return [as_member(path).name for path in found.files]


def stored():
    return dict(ask("select source, hands from _pipeline.files"))


def test_members_are_chosen_as_a_folders_files_are():
    passed = ["__MACOSX/a.txt", ".git/b.txt", "d/.c.txt", "solve.py", "x.log", "inner.zip", "e/"]
    zipped("in/Week.ZIP", dict.fromkeys(["z.txt", "d\\b.txt", "../../z.txt", "/c", *passed], A))
    found = discover(["in"])
    assert names(found) == ["c", "d/b.txt", "z.txt", "z~2.txt"]
    nested, other = [text for text in fill("in").notices if "identical" not in text]
    Path("hands.duckdb").unlink()
    assert "inside another" in nested
    assert "(.log); to have it tried, unpack it" in other
    assert [path.name for path in Path().rglob("*.*")] == ["Week.ZIP"]


def test_a_member_reads_as_the_same_file_would():
    book = Path(save("b.xlsx", ROWS)).read_bytes()
    members = {"a.txt": A.encode("utf-16"), "a.txt.gz": gzip.compress(A.encode()), "b.xlsx": book}
    zipped("w.zip", members)
    for name, content in members.items():
        assert read(None, name=f"w.zip#{name}").rows == read(content, name=name).rows != []
        assert checksum(Path(f"w.zip#{name}")) == checksum(Path(name))


def test_a_repeated_name_is_numbered_before_its_suffixes():
    zipped("w.zip", dict.fromkeys(["v1.0/a.txt.gz", "/v1.0/a.txt.gz", "b", "b~2", "./b"], ""))
    assert archives.member_names(Path("w.zip")) == [
        "b",
        "b~2",
        "b~3",
        "v1.0/a.txt.gz",
        "v1.0/a~2.txt.gz",
    ]


def test_an_archive_that_cannot_be_read_says_why(monkeypatch):
    whole = zipped("in/good.zip", {"a.txt": A}).read_bytes()
    write("in/cut.zip", whole[:-30])
    flags = whole.index(b"PK\1\2") + 8
    write("in/locked.zip", whole[:flags] + b"\1" + whole[flags + 1 :])
    zipped("in/many.zip", dict.fromkeys("abc", ""))
    zipped("in/large.zip", {"a.txt": A * 100})
    zipped("in/odd.zip", {"a.txt": A}, zipfile.ZIP_BZIP2)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 2)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    found = discover(sorted(Path("in").iterdir()))
    said = {path.stem: str(fault) for path, fault in found.faults}
    causes = {"cut": "damaged", "locked": "encrypted", "many": "2 members", "odd": "Deflate"}
    for name, cause in (causes | {"large": "once unpacked"}).items():
        assert cause in said[name]
    assert names(found) == ["a.txt"]


@pytest.mark.parametrize("name", ["表.txt", "表", "ソ/表.txt", "表\\a.txt", "表~$.txt", "表示.txt"])
def test_a_member_with_a_backslash_byte_in_its_shift_jis_name_is_read(name):
    written = name.encode("shift_jis")
    stand_in = "x" * len(written)
    whole = zipped("w.zip", {stand_in: A, "Menü\\b.txt": B, "empty\\": ""}).read_bytes()
    write("w.zip", whole.replace(stand_in.encode(), written))
    load("w.zip")
    assert sorted(stored().values()) == [1, 2]
    assert "w.zip#Menü/b.txt" in stored()


def test_an_archive_is_judged_by_the_members_that_would_be_read(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    write("in/a.txt", A)
    zipped("in/photos.zip", {"a.jpg": "x" * 2000}, zipfile.ZIP_BZIP2)
    with zipfile.ZipFile(zipped("in/mixed.zip", {"b.txt": B}), "a") as archive:
        archive.writestr("b.jpg", "x", zipfile.ZIP_LZMA)
    summary = fill("in", "in/mixed.zip")
    assert summary.ok
    assert summary.notices == []
    assert stored() == {"in/a.txt": 2, "in/mixed.zip#b.txt": 1}


def test_a_member_that_cannot_be_unpacked_is_named_and_fails_only_if_it_has_loaded():
    write("in/a.txt", A)
    zipped("in/w.zip", {"b.txt": B}, zipfile.ZIP_BZIP2)
    summary = fill("in")
    assert summary.ok
    assert "in/w.zip#b.txt" in summary.notices[0]
    assert "other than Deflate; unpack it" in summary.notices[0]
    zipped("in/w.zip", {"b.txt": B})
    fill("in")
    zipped("in/w.zip", {"b.txt": B}, zipfile.ZIP_BZIP2)
    assert not fill("in", prune=True).ok
    assert stored()["in/w.zip#b.txt"] == 1


def test_a_damaged_member_is_refused():
    whole = zipped("w.zip", {"a.txt": A}, zipfile.ZIP_STORED).read_bytes()
    write("w.zip", whole.replace(b"765", b"766"))
    with pytest.raises(FileFault, match="damaged"):
        read(None, name="w.zip#a.txt")


def test_stored_hands_outlast_their_archive_until_they_are_pruned(cli):
    zipped("w.zip", {"a.txt": A, "d/b.txt": B})
    fill("w.zip")
    assert "2 unchanged" in cli("run", "w.zip")[1]
    assert "one of its input files" in cli("query", "select 1", "--format=csv", "-o", "w.zip")[2]
    write("w.zip", "no archive")
    assert not fill(".", prune=True).ok
    zipped("w.zip", {"a.txt": A})
    fill("w.zip")
    assert stored() == {"w.zip#a.txt": 2, "w.zip#d/b.txt": 1}
    load("w.zip", prune=True)
    assert stored() == {"w.zip#a.txt": 2}
    Path("w.zip").rename("x.zip")
    fill("x.zip")
    assert stored() == {"x.zip#a.txt": 2}
