"""A file that has grown gives what a first load of it gives."""

import hashlib
import re

import pytest

import pipeline
from pipeline.sources.file import FileSource
from pipeline.store.definitions import public_names
from tests.helpers import DATA, ask, comparable, load, write
from tests.histories.samples import HAND, changed, history, several

SAMPLES = {
    "pokerstars.txt": r"(?=PokerStars Hand #)",
    "ggpoker.txt": r"(?=Poker Hand #)",
    "mixed-games.phhs": r"(?m)^(?=\[\d+\])",
}
IDS = "select source, file_id from _pipeline.files order by 1"


def hands_of(name):
    return re.split(SAMPLES[name], (DATA / "histories" / name).read_text("utf-8"))[1:]


def assert_as_if_new(summary, **options):
    new = pipeline.run("in", db="new.duckdb", **options)
    assert summary.notices == new.notices
    for name in public_names():
        query = f"select * {'exclude (loaded_at)' * (name == 'sources')} from {name}"
        assert comparable(ask(query)) == comparable(ask(query, "new.duckdb")), name


def test_only_the_new_histories_are_stored_and_every_relation_is_whole():
    hands = {name: hands_of(name)[:40] for name in SAMPLES}
    hands["pokerstars.txt"][1] = hands["pokerstars.txt"][1].replace(": folds", ": dances 5", 1)
    hands["pokerstars.txt"][30] = hands["pokerstars.txt"][30].replace(": folds", ": hums 5", 1)
    ids = []
    for part in (0.3, 0.6, 1):
        for name, texts in hands.items():
            write(f"in/{name}", "".join(texts[: round(part * len(texts))]))
        if part == 1:  # a new file repeats hands of a grown one, old and new
            write("in/z.txt", "".join(hands["pokerstars.txt"][20:28]))
        summary = load("in")
        ids.append(ask(IDS)[:3])
    assert list(summary.changes.values()) == ["changed"] * 3 + ["new"]
    assert ids[0] == ids[1] == ids[2]
    assert any("omitted 2 hands" in notice for notice in summary.notices)
    assert_as_if_new(summary)


def test_rules_that_fit_only_the_stored_histories_still_fit():
    write("in/a.txt", HAND)
    load("in", rules="holdem")
    folded = next(text for text in hands_of("pokerstars.txt") if "SHOW DOWN" not in text)
    write("in/a.txt", f"{HAND}\n\n{folded}")
    assert_as_if_new(load("in", rules="holdem"), rules="holdem")


@pytest.mark.parametrize(
    "before", [changed("Bob collected", "Cy collected"), HAND.partition("*** RIVER")[0]]
)
def test_a_file_whose_start_has_changed_too_is_read_whole(before):
    write("in/a.txt", before)
    load("in")
    write("in/a.txt", f"{HAND}\n\n{hands_of('pokerstars.txt')[0]}")
    summary = load("in")
    assert ask("select verdict from histories") == [("agrees",)] * 2
    assert_as_if_new(summary)


def test_a_bad_history_at_the_end_leaves_the_stored_ones_as_they_were():
    load(write("a.phhs", several(history())))
    summary = load(write("a.phhs", several(history(), history(), history(["p1 sings"]))))
    assert summary.changes == {"a.phhs": "refused"}
    assert ask("select status, (select count(*) from histories) from sources") == [("stale", 1)]


def test_a_file_that_was_cut_short_or_is_stale_keeps_its_rows_when_it_grows():
    whole = "".join(hands_of("pokerstars.txt")[:6])
    write("in/a.txt", whole[: whole.rindex("*** HOLE")])
    load("in")
    assert ask("select reason like 'cut short%' from omissions") == [(True,)]
    ids = ask(IDS)
    write("in/a.txt", b"\x1f\x8b damaged")
    assert load("in").changes == {"in/a.txt": "refused"}
    write("in/a.txt", whole)
    summary = load("in")
    assert ask(IDS) == ids
    assert_as_if_new(summary)


@pytest.mark.parametrize(
    ("name", "encoding"), [("pokerstars.txt", "utf-16"), ("mixed-games.phhs", "utf-8")]
)
def test_a_last_hand_that_is_cut_at_any_byte_is_mended(name, encoding):
    hands, wholes = hands_of(name), {}
    for number in range(min(len(hands) // 2, 40)):
        pair = "".join(hands[2 * number : 2 * number + 2]).replace("Ann", "Zoë")
        whole = wholes[f"in/{number}-{name}"] = pair.encode(encoding)
        write(f"in/{number}-{name}", whole[: -1 - number**2 // 2])
    load("in", skip_bad_lines=True)
    for path, whole in wholes.items():
        write(path, whole)
    assert_as_if_new(load("in", skip_bad_lines=True), skip_bad_lines=True)


def run_while(change, monkeypatch):
    """Run on the folder, and make this change once the reading of its one file has begun."""
    pieces = FileSource.pieces

    def changing(source, *arguments):
        monkeypatch.setattr(FileSource, "pieces", pieces)
        change()
        yield from pieces(source, *arguments)

    monkeypatch.setattr(FileSource, "pieces", changing)
    return load("in")


def append(path, data):
    with open(path, "ab") as file:
        file.write(data)


@pytest.mark.parametrize(
    ("name", "mark"), [("pokerstars.txt", b"\xab"), ("mixed-games.phhs", b"tions")]
)
def test_a_file_that_grows_while_it_is_read_is_read_as_it_was_opened(name, mark, monkeypatch):
    texts = [text.replace("Ann", "Zoë") for text in hands_of(name)[:6]]
    whole = "".join(texts).encode()
    part = whole[: whole.index(mark, len("".join(texts[:3]).encode()))]
    path = write(f"in/{name}", part)
    assert run_while(lambda: append(path, whole[len(part) :]), monkeypatch).ok
    stored = ask("select size, sha256 from _pipeline.files")
    assert stored == [(len(part), hashlib.sha256(part).hexdigest())]
    assert ask("select count(*) from histories") == [(3,)]
    assert ask("select player from plays where player like 'Zo%' and player <> 'Zoë'") == []
    ids = ask(IDS)
    summary = load("in")
    assert ask(IDS) == ids
    assert_as_if_new(summary)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (HAND, HAND.replace("Bob", "Rob") + HAND),
        (HAND + HAND, HAND),
        ("32T3K 765\n", "32T3K 765\nKK677 28\n"),
    ],
    ids=["rewritten", "truncated", "lines"],
)
def test_any_other_change_during_the_reading_is_refused(before, after, monkeypatch):
    write("in/a.txt", before)
    summary = run_while(lambda: write("in/a.txt", after), monkeypatch)
    assert summary.changes == {"in/a.txt": "refused"}
    assert "changed while it was being read" in ask("select reason from rejects")[0][0]
