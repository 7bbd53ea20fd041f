"""Without -o, `pipeline report` replaces only a page of its own."""

from pathlib import Path

from tests.helpers import EXAMPLE, load, write


def test_someone_elses_page_is_replaced_only_when_it_is_named(cli):
    load(write("a.txt", EXAMPLE))
    write("report.html", "<p>My thesis")
    status, _, err = cli("report")
    assert status == 2
    assert "-o report.html" in err
    assert Path("report.html").read_text() == "<p>My thesis"
    assert cli("report", "-o", "report.html").status == 0
    assert cli("report", "--title", "Again").status == 0
    assert "Again" in Path("report.html").read_text()
