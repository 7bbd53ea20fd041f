"""Games that pokerkit has played, written in each format, must give its payoffs."""

import os
import random
from functools import partial

import pytest

import pipeline
from pipeline.histories import play as play_texts
from pipeline.histories.batch import TABLES
from tests.helpers import ask, load, write
from tests.histories import writers
from tests.histories.games import GAMES, play
from tests.histories.samples import played
from tests.histories.winamax_writer import winamax
from tests.histories.writer_888 import poker888
from tests.histories.writer_coinpoker import coinpoker
from tests.histories.writer_networks import ipoker, partypoker, pokernow_json, winning

READERS = ["coinpoker", "pokerstars", "pokernow", "phh", "winamax"]
READERS += ["ipoker", "winning", "partypoker", "old partypoker"]
# The writer, the variants that it can write, and how much a chip is written as.
FORMATS = {
    "phh": (writers.phh, GAMES, 1),
    "pokerstars": (writers.pokerstars, GAMES, 0.01),
    "tournament": (partial(writers.pokerstars, tournament=True), ["NT", "F7S/8"], 10),
    "ggpoker": (partial(writers.pokerstars, brand="Poker"), ["NT", "PO", "NS"], 0.01),
    "pokernow": (writers.pokernow, ["NT", "PO", "FO/8"], 0.01),
    "old pokernow": (partial(writers.pokernow, old=True), ["NT"], 1),
    "888poker": (poker888, ["NT", "FO/8"], 0.01),
    "coinpoker": (coinpoker, ["NT", "PO"], 0.01),
    "no results": (partial(writers.phh, results=False), GAMES, 1),
    "winamax": (winamax, ["NT", "PO", "FO/8"], 0.01),
    "ipoker": (ipoker, ["NT", "PO", "FO/8"], 0.01),
    "old ipoker": (partial(ipoker, old=True), ["NT"], 0.01),
    "winning": (winning, ["NT", "PO", "FO/8"], 0.01),
    "partypoker": (partypoker, ["NT", "FO/8"], 0.01),
    "old partypoker": (partial(partypoker, old=True), ["NT", "PO", "FO/8"], 0.01),
    "pokernow json": (pokernow_json, ["NT", "PO"], 0.01),
}


@pytest.fixture(scope="module")
def games(once):
    def deal():
        return {name: list(play(name, 40, first=1000 * at)) for at, name in enumerate(GAMES)}

    _, by_variant = once("games", deal)
    return by_variant


def games_of(name, games):
    """With numbers and players of the format's own, so that no file repeats another's hands."""
    at, (_, variants, _) = list(FORMATS).index(name), FORMATS[name]
    return [
        game._replace(
            number=game.number + 100_000 * at,
            names=[each if each == writers.HERO else f"{each}{at}" for each in game.names],
        )
        for variant in variants
        for game in games[variant]
    ]


@pytest.fixture(scope="module")
def db(once, games):
    def make():
        files = (write(name, each(games_of(name, games))) for name, (each, _, _) in FORMATS.items())
        assert load(*files).ok

    folder, _ = once("played", make)
    with pipeline.connect(folder / "hands.duckdb") as connection:
        yield connection


def payoffs(name, games):
    _, _, chip = FORMATS[name]
    return {
        (game.number, player): chips * chip
        for game in games_of(name, games)
        for player, chips in zip(game.names, game.state.payoffs, strict=True)
    }


def of_file(db, name, query):
    return db.execute(f"{query} where source = ?", [name]).fetchall()


def nets(db, name):
    query = "select ltrim(hand_id, 'h')::int, player, net::double from player_hands"
    found = of_file(db, name, f"{query} join histories using (source, line)")
    return {(number, player): net for number, player, net in found}


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "no results"])
def test_a_mixed_file_gives_pokerkits_payoffs_and_every_verdict_agrees(db, games, name):
    assert of_file(db, name, "from omissions") == []
    assert nets(db, name) == pytest.approx(payoffs(name, games))
    if name != "tournament":  # whose odd chips are written as tens
        assert of_file(db, name, "select distinct verdict from histories") == [("agrees",)]


def test_with_no_result_in_the_record_our_own_pots_give_those_payoffs_but_for_odd_chips(db, games):
    name = "no results"
    found, expected = nets(db, name), payoffs(name, games)
    assert found == pytest.approx(expected, abs=1.5)
    assert sum(net == expected[key] for key, net in found.items()) > 0.95 * len(expected)
    assert of_file(db, name, "select distinct verdict from histories") == [("unchecked",)]
    ((pots, halves),) = of_file(db, name, "select max(pot), count(distinct half) from pots")
    assert pots >= 3
    assert halves == 3


@pytest.mark.parametrize("name", READERS)
def test_a_text_read_again_on_its_own_gives_the_same_rows(games, name):
    writer, variants, _ = FORMATS[name]
    file = played(writer([game for variant in variants for game in games[variant][:10]]))
    again = [play_texts([text])[0] for text in reversed(file.texts)][::-1]
    assert len(file.histories) == 10 * len(variants)
    for table in TABLES:
        assert [row for batch in again for row in getattr(batch, table)] == getattr(file, table)


@pytest.mark.parametrize("name", READERS)
def test_a_history_that_is_cut_anywhere_is_never_scored(games, name):
    writer, variants, _ = FORMATS[name]
    for game in [game for variant in variants for game in games[variant][:3]]:
        whole = writer([game])
        lines = whole.rstrip().splitlines(keepends=True)
        if name == "phh":  # its actions are on one line, so cut those: anywhere before the showdown
            actions = whole.partition("actions = [")[2].partition("]")[0].split(", ")
            last = max(at for at, action in enumerate(actions) if " sm" not in action)
            cuts = [
                whole.replace(", ".join(actions), ", ".join(actions[:at])) for at in range(last + 1)
            ]
            cuts = [cut.replace("finishing_stacks", "_gone") for cut in cuts]
        else:
            first = 5 if name == "ipoker" else 2  # iPoker's hand starts below a header.
            cuts = ["".join(lines[:at]) for at in range(first, len(lines))]
        if name == "pokernow":  # whose newest rows come first
            cuts += ["".join([lines[0], *lines[at:]]) for at in range(2, len(lines))]
        assert len(played(whole).histories) == 1
        for cut in cuts:
            assert played(cut).histories == [], cut


def damaged(text, rng):
    lines = text.replace(", '", ",\n'").split("\n")
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(1, len(lines)), rng.choice(lines)
        cut = rng.randrange(len(lines[at]) + 1)
        piece = rng.choice([*"09.-[]'\"$: ?", "9" * 20, "Ah", "", other[cut:]])
        changed = lines[at][:cut] + piece + lines[at][cut + rng.randint(0, 2) :]
        lines[at : at + 1] = rng.choice([[], [other], [lines[at]] * 2, [changed], [changed]])
    return "\n".join(lines)


def test_no_damage_crashes_a_reader_or_unbalances_what_it_loads(games):
    """FUZZ=50 runs 50 times as many cases."""
    for name in READERS:
        (writer, variants, _), rng = FORMATS[name], random.Random(name)
        for number in range(40 * int(os.environ.get("FUZZ", "1"))):
            some = rng.sample(games[rng.choice(list(variants))], 3)
            write(f"in/{name}/{number}.txt", damaged(writer(some), rng))
    load("in", skip_bad_lines=True)
    query = "select split_part(source, '/', 2), count(*) > 20 from histories group by 1"
    assert dict(ask(query)) == dict.fromkeys(READERS, True)


@pytest.mark.parametrize("name", READERS)
def test_any_chunk_size_gives_the_same_histories(games, name):
    text = FORMATS[name][0](games["NT"][:5])
    whole, cut = (played(text, piece_size=size)._replace(findings=None) for size in (1 << 20, 7))
    assert (whole, len(whole.histories)) == (cut, 5)
