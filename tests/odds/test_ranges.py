import json
from itertools import product

import numpy as np
import poker_equity
import pytest

from pipeline.cards import NAMES
from pipeline.errors import PipelineError
from pipeline.odds import read_range
from tests.helpers import EQUITY_GAMES, plain, write


def ours(cli, *arguments):
    return json.loads(cli("equity", *arguments, "--format=json").out)


def theirs(ranges, board, dead="", game="holdem"):
    """The mean of poker-equity's answers for every deal that the ranges allow."""
    spelt = [[plain(NAMES[a] + NAMES[b]) for a, b in read_range(text)] for text in ranges]
    found = []
    for hands in product(*spelt):
        text = "".join([*hands, board, dead]).upper()
        if len({text[at : at + 2] for at in range(0, len(text), 2)}) == len(text) // 2:
            answer = poker_equity.exact_from_text(EQUITY_GAMES[game], list(hands), board, dead)
            found.append([seat["equity"] for seat in answer["players"]])
    return np.mean(found, axis=0).tolist()


@pytest.mark.parametrize(
    ("text", "same", "hands"),
    [
        ("TT+", "TT JJ QQ KK AA", 30),
        ("aqS+", "AQs,AKs", 8),
        ("AQ+", "AQs AQo AKs AKo", 32),
        ("A5s - A2s", "2As 3As A4s A5s", 16),
        ("66-99", "99 88 77 66", 24),
        ("109s-65s", "T9s 98s 87s 76s 65s", 20),
        ("1010, A10o,", "TT ATo", 18),
        ("76s+", "76s", 4),
        ("A♥ K♥, KsAs", "AhKh AsKs", 2),
        ("AK AKs AhKh", "KA", 16),
        ("Random", "22+ 32+ 42+ 52+ 62+ 72+ 82+ 92+ T2+ J2+ Q2+ K2+ A2+", 1326),
    ],
)
def test_a_range_is_read_as_players_write_it(text, same, hands):
    assert (read_range(text), len(read_range(text))) == (read_range(same), hands)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TT+, AKx", "'AKx' is not a hand; write"),
        ("QQs", "'QQs' gives a pair an s or an o; write QQ"),
        ("A2s-A5o", "differ in suits"),
        ("KK, A2s-K9s", "'A2s-K9s' is not a span"),
        ("AA-AK", "is not a span"),
        ("99-", "'99-' is not a hand"),
        ("AhAh", "one card twice"),
        ("QQ Ah", "'Ah' is one card"),
        (" , ", "the range is empty"),
    ],
)
def test_a_bad_range_names_the_part_and_the_fix(text, message):
    with pytest.raises(PipelineError, match=message):
        read_range(text)


@pytest.mark.parametrize(
    ("ranges", "board", "dead", "game"),
    [
        (["QQ+,AKs", "JJ,AQs"], "Qh7h2c", "", "holdem"),
        (["AhKh", "T9s-76s,AA"], "8h7h2h", "As", "holdem"),
        (["AhKh,AsKs", "QsQd"], "2s3s9d", "", "holdem"),
        (["22-77", "AKs"], "6s9sTd", "", "short-deck"),
    ],
)
def test_two_ranges_agree_with_poker_equity(cli, ranges, board, dead, game):
    rows = ours(cli, *ranges, f"--board={board}", f"--dead={dead}", f"--rules={game}")
    expected = theirs([text.replace("22-", "66-") for text in ranges], board, dead, game)
    assert [row["equity"] for row in rows] == pytest.approx(expected, abs=1e-9)
    assert {(row["exact"], row["error"]) for row in rows} == {(True, None)}


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_of_ranges_that_block_each_other_lies_within_its_error(cli, seed):
    ranges, board = ["AhAs,7c7d", "AA,6c6d", "AKs,AdQd,AcQc,8h8s"], "2c7h9dTs"
    rows = ours(cli, *ranges, f"--board={board}", f"--seed={seed}", "--samples=30000")
    for row, truth in zip(rows, theirs(ranges, board), strict=True):
        assert row["exact"] is False
        assert abs(row["equity"] - truth) <= row["error"] < 0.02


def test_match_ups_that_differ_only_by_suits_count_once_towards_the_limit(cli, monkeypatch):
    for limit, exact in ((2, True), (1, False)):  # the queens hold the ace's suit, or do not
        monkeypatch.setattr("pipeline.odds.range_equity.MAX_MATCH_UPS", limit)
        first, _ = ours(cli, "AKs", "QQ", "--samples=5000")
        assert first["exact"] == exact
        assert first["equity"] == pytest.approx(0.46048525846, abs=first["error"] or 1e-9)


def test_a_full_table_of_ranges_that_only_just_fit_is_dealt(cli):
    for row in ours(cli, *["TT+,AK"] * 10, "--samples=5000"):
        assert abs(row["equity"] - 0.1) <= row["error"] < 0.1


def test_a_game_with_wild_ranks_takes_ranges(cli):
    rules = write("r.toml", 'name = "r"\nextends = "holdem"\nwild = "2"')
    first, _ = ours(cli, "22", "33", "--board=AhKhQh8c", f"--rules={rules}")
    assert (first["exact"], first["win"] + first["tie"]) == (True, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["AA", "AA", "AA"], "cannot be dealt together"),
        (["TT+"] * 11, "cannot be dealt together"),
        (["AA", "AA", "--dead=As"], "cannot be dealt together"),
        (["AA", "KK", "--board=AsAhAd"], "'AA' cannot be dealt"),
        (["22", "KK", "--rules=short-deck"], "not in the short-deck deck"),
        (["random"] * 24, "53 cards are still to come"),
        (["AKs", "QQ", "--rules=omaha"], "omaha takes none"),
        (["AhKhQd2c", "QQ"], "has 4 cards, and holdem takes 2"),
        (["As 2d 3x", "Kc 7c 4d"], "is not a card"),
        (["AKs"], "two hands or more"),
        (["AKs", "QQ,JX"], "'JX' is not a hand"),
    ],
)
def test_ranges_that_cannot_be_dealt_say_why(cli, arguments, message):
    status, out, err = cli("equity", *arguments)
    assert status == 1
    assert out == ""
    assert message in err


def test_what_can_be_read_as_cards_is_cards(cli):
    assert ours(cli, "AhKh,AsKs", "QhQd,JsJd", "--board=2c3c4d")[0]["rules"] == "omaha"


def test_in_range_is_null_where_it_cannot_say(cli):
    expected = {
        "'AQs'": True,
        "'qa'": None,
        "'AQo'": False,
        "'10♠ 10♦'": True,
        "'KD AD'": True,
        "'7h6h'": True,
        "'7s6s'": False,
        "'76s'": None,
        "'AH AD KH KD'": None,
        "'32T3K'": None,
        "''": None,
        "null": None,
    }
    query = f"""select in_range(hand, 'TT+, AQs+, 7h6h') as found, in_range(hand, null) as none
        from unnest([{", ".join(expected)}]) as hands(hand)"""
    rows = json.loads(cli("query", query, "--format=json").out)
    assert rows == [{"found": found, "none": None} for found in expected.values()]
    assert "'AKx' is not a hand" in cli("query", "select in_range('AA', 'QQ AKx')").err
