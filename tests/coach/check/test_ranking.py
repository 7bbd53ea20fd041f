import json

import pytest

from tests.coach.check.solvers import camel_order
from tests.helpers import DEALS, EXAMPLE, dealt, write

IN_ORDER = ["32T3K", "KTJJT", "KK677", "T55J5", "QQQJA"]


@pytest.fixture
def check(cli):
    def run(lines, text=EXAMPLE):
        ranking = write("mine.txt", "\n".join(lines))
        result = cli("check", write("a.txt", text), "--ranking", ranking, "--format=json")
        found = json.loads(result.out)
        assert result.status == (not found["correct"])
        return found

    return run


@pytest.mark.parametrize("form", ["{hand}", "{hand} 765", "{rank}: {hand}", "('{hand}', 28)"])
def test_a_right_order_may_have_ranks_bids_a_header_and_a_total(check, form):
    lines = [form.format(rank=rank, hand=hand) for rank, hand in enumerate(IN_ORDER, 1)]
    found = check(["My hands", *lines, "Total 6440"])
    assert (found["correct"], found["rules"]) == (True, "camel")


def test_the_first_pair_out_of_order_is_explained(check):
    assert check(["32T3K", "KTJJT", "KK677", "QQQJA", "T55J5"])["out_of_order"] == {
        "lines": [4, 5],
        "cards": ["QQQJA", "T55J5"],
        "why": "QQQJA beats T55J5: both make three of a kind, and the first card decides, "
        "Q over T.",
    }


def test_missing_and_extra_hands_are_listed(check):
    found = check([*IN_ORDER[1:], "AAAAA"])
    assert (found["missing"], found["extra"], found["out_of_order"]) == (["32T3K"], ["AAAAA"], None)


def test_a_mistake_that_gives_the_whole_order_is_named(check):
    text = dealt("camel", 300)
    found = check([hand for hand, _ in camel_order(text, True, "joker-not-wild")], text)
    assert (found["rules"], found["mistakes"]) == ("camel-joker", ["joker-not-wild"])


@pytest.mark.parametrize(
    ("text", "status", "message"), [(EXAMPLE, 1, "mine.txt:2: "), (DEALS, 2, "games with bids")]
)
def test_a_ranking_that_cannot_be_checked_says_why(cli, text, status, message):
    ranking = write("mine.txt", "32T3K\nKK67\nT55J5")
    result = cli("check", write("a.txt", text), "--ranking", ranking)
    assert result.status == status
    assert message in result.err


def test_a_part_1_list_with_an_unknown_bug_is_judged_under_part_1(check):
    text = dealt("camel", 300)
    hands = [hand for hand, _ in camel_order(text)]
    hands[40], hands[41] = hands[41], hands[40]
    assert check(hands, text)["rules"] == "camel"


@pytest.mark.parametrize(("text", "blames"), [(EXAMPLE, False), (EXAMPLE + "KK677 1\n", True)])
def test_lost_repeats_are_blamed_only_where_there_are_some(cli, text, blames):
    ranking = write("mine.txt", "\n".join(IN_ORDER if blames else IN_ORDER[1:]))
    assert ("repeats" in cli("check", write("a.txt", text), "--ranking", ranking).out) == blames
