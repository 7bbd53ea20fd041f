import json

import pytest

from pipeline.coach.explain import explain
from pipeline.rules import BUILTINS, builtin
from tests.helpers import ask


@pytest.fixture(scope="module")
def stored_deals(every_game):
    query = """
        select rules, null, list([cards, category, cards, (151 - rank)::text]) from rankings
        group by rules
        union all
        select rules, board, list([cards, category, best_cards, place::text]) from showdowns
        where line <= 60
        group by rules, line, board
    """
    return ask(query, every_game)


@pytest.mark.parametrize("name", BUILTINS)
def test_explain_agrees_with_the_store_on_random_hands(stored_deals, name):
    rules = builtin(name)
    deals = [deal for game, *deal in stored_deals if game == name]
    assert deals
    for board, stored in deals:
        rows = explain(rules, [cards for cards, *_ in stored], board)
        assert [
            [r["cards"], r["category"], r["best_cards"], str(r["place"])] for r in rows
        ] == stored


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["KK677", "KTJJT 220"], "both make two pair, and the second card decides, K over T."),
        (
            ["KTJJT", "--rules=camel-joker"],
            "makes four of a kind, where J stands for T and J stands for T.",
        ),
        (
            ["QQQQ2", "JKKK2", "--rules=camel-joker"],
            "Q over J (a wild card counts as itself here).",
        ),
        (["5h5c6s7sKd", "2c3s8s8dTd"], "both make one pair, and the pair decides, 8 over 5."),
        (["4d6s9hQhQc", "3d6d7hQdQs"], "the first kicker decides, 9 over 7."),
        (["Ah2h3c4d5s", "2c3d4h5c6s"], "the top card decides, 6 over 5 (the ace plays low)."),
        (["2h5h7d9cJs", "2d5d7h9sJc"], "of the same ranks, and suits never break a tie."),
        (["AhKh Qh Jh joker"], "makes royal flush, where JK stands for TH."),
        (["2c3d", "2d3c", "--board=AhKhQhJhTh"], "both play the board, for royal flush."),
        (["7c5d4h3s2c", "8c4d3h2sAc", "--rules=ace-to-five"], "7-5 low beats 8-4."),
        (["7c5d4h3s2c", "7d5h3d2sAc", "--rules=ace-to-five"], "7-5-3 low beats 7-5-4."),
        (["2c3d4h5s6c", "KcQdJhTs8d", "--rules=deuce-to-seven"], "K-Q low beats straight."),
        (["2c2d4h5s6c", "3c3dJhTs8d", "--rules=ace-to-five"], "the pair decides, 2 under 3."),
        (["KcQdJhTs", "Ac2d3h4h", "--rules=badugi"], "K-Q (badugi) beats 3-2 (three cards)."),
        (["AhKhQhJh", "2c2d7s8s", "--board=Th2h5c"], "three of a kind outranks high card."),
    ],
)
def test_one_sentence_says_what_decided(cli, arguments, why):
    assert json.loads(cli("explain", *arguments, "--format=json").out)[0]["why"].endswith(why)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["KK67X"], "'X' in 'KK67X' is not a card"),
        (["AhKd", "QsQc"], "give --board"),
        (["AS", "KS", "QS", "JS", "TS"], 'put quotes round it: "AS KS QS JS TS"'),
        (["AhKd", "--board=Ah2c3c"], "AH is dealt twice"),
    ],
)
def test_a_bad_hand_is_an_error_that_names_the_fix(cli, arguments, message):
    status, out, err = cli("explain", *arguments)
    assert status > 0
    assert out == ""
    assert message in err


def test_a_split_game_is_explained_half_by_half(cli):
    hands = "Ac2dKhQs", "Ad5hJcJs", "9c9dTcTd", "--board=3c4d8hKsKd", "--rules=omaha-hi-lo"
    rows = json.loads(cli("explain", *hands, "--format=json").out)
    assert [(row["place"], row["low_place"]) for row in rows] == [(1, 1), (2, 2), (3, None)]
    assert rows[0]["low_why"].endswith("8-4 low beats 8-5.")
    assert "9C 9D TC TD has no low." in cli("explain", *hands).out


def test_a_line_of_eulers_file_may_be_pasted_with_or_without_quotes(cli):
    line = "5H 5C 6S 7S KD 2C 3S 8S 8D TD"
    expected = cli("explain", line[:14], line[15:])
    assert cli("explain", line) == cli("explain", *line.split()) == expected
