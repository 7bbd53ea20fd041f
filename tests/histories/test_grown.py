"""A file that has grown gives what a first load of it gives."""

import re

import pytest

import pipeline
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
