import json
import os
import re
from functools import cache
from pathlib import Path

import pytest

from pipeline.coach.check.scoreboard import Scoreboard
from pipeline.coach.deal.dealer import DealShape
from pipeline.coach.deal.tricky import deal_tricky
from pipeline.rules import builtin
from tests.coach.check.solvers import (
    CAMEL_MISTAKES,
    JOKER_MISTAKES,
    POKER_MISTAKES,
    camel_order,
    camel_total,
    poker_wins,
)
from tests.helpers import DEALS, EXAMPLE, dealt, write

MISTAKES = (
    [("camel", mistake) for mistake in ["other-part", *CAMEL_MISTAKES]]
    + [("camel-joker", mistake) for mistake in ["other-part", *CAMEL_MISTAKES, *JOKER_MISTAKES]]
    + [("poker", mistake) for mistake in POKER_MISTAKES]
)


@cache
def tricky(rules):
    return deal_tricky(DealShape.of(builtin(rules), None), 0, 1)[0]


def solve(text, rules, bug=None):
    return poker_wins(text, bug) if rules == "poker" else camel_total(text, "joker" in rules, bug)


@pytest.fixture(scope="module")
def played():
    return {}


@pytest.fixture
def check(cli, monkeypatch, played):
    """Many answers are checked against one file, so each mistake is played on it only once."""
    play = Scoreboard.wrong_answers

    def wrong_answers(scoreboard, rules, mistake):
        key = Path("a.txt").read_text(), rules, mistake.id
        if key not in played:
            played[key] = list(play(scoreboard, rules, mistake))
        return played[key]

    def run(text, answer, *options):
        monkeypatch.setattr(Scoreboard, "wrong_answers", wrong_answers)
        status, out, _ = cli("check", write("a.txt", text), f"--answer={answer}", *options)
        return status, " ".join(out.split())

    return run


@pytest.mark.parametrize(("rules", "mistake"), MISTAKES)
def test_on_a_tricky_file_each_buggy_solver_is_told_its_own_mistake(check, rules, mistake):
    text = tricky(rules)
    status, out = check(text, solve(text, rules, mistake), "--rules", rules, "--format=json")
    found = json.loads(out)
    assert (status, found["correct"], found["mistakes"]) == (1, False, [mistake])
    assert found["expected"] == solve(text, rules)


@pytest.mark.parametrize("mistake", ["sorted-cards", "reversed", *JOKER_MISTAKES[:5]])
def test_the_two_hands_shown_are_the_files_own_and_the_solver_does_misorder_them(check, mistake):
    text = dealt("camel", 1000)
    _, out = check(text, camel_total(text, True, mistake), "--rules", "camel-joker")
    high, high_line, low, low_line = re.search(
        r"puts (\w+) \(line (\d+)\) below (\w+) \(line (\d+)\)", out
    ).groups()
    lines = text.splitlines()
    pair = f"{lines[int(high_line) - 1]}\n{lines[int(low_line) - 1]}"
    assert [hand for hand, _ in camel_order(pair, True)] == [low, high]
    if mistake != "joker-substituted-in-tiebreak":  # which card J copies in a draw is up to them
        assert [hand for hand, _ in camel_order(pair, True, mistake)] == [high, low]


def test_a_poker_mistake_is_shown_on_a_deal(check):
    text = DEALS + DEALS.splitlines()[1]
    _, out = check(text, poker_wins(text, "no-wheel"))
    assert "On line 2 of your file it has AH 2H 3C 4D 5S lose against KC KD KH 7C 8C" in out


@pytest.mark.parametrize(("answer", "rules"), [(6440, "camel"), ("5,905", "camel-joker")])
def test_either_default_rule_set_may_be_right_and_no_database_is_left(check, answer, rules):
    status, out = check(EXAMPLE, answer)
    assert (status, os.listdir()) == (0, ["a.txt"])
    assert out.endswith(f"are {answer} under {rules}.".replace(",", ""))


@pytest.mark.parametrize(("answer", "ties"), [(3, "shared"), (5, "file-order")])
def test_either_treatment_of_identical_hands_is_right(check, answer, ties):
    status, out = check("32T3K 1\n32T3K 2\n", answer)
    assert status == 0
    assert out.endswith(f"with --ties {ties}.")


@pytest.mark.parametrize(
    ("text", "answer", "verdict"),
    [
        (EXAMPLE, 9999, "too high, and"),
        (EXAMPLE, 6000, "too low for camel and too high for camel-joker"),
        ("32T3K 10\n32T3K 20\n", 41, "too high for camel with --ties shared, too low for camel"),
    ],
)
def test_an_unknown_mistake_is_too_high_or_too_low(check, text, answer, verdict):
    status, out = check(text, answer)
    assert status == 1
    assert f"Yours is {verdict}" in out
    assert "--ranking" in out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["a.txt"], 2, "give either --answer"),
        (["a.txt", "--answer=1.5"], 2, "expected a whole number"),
        ([".", "--answer=1"], 2, "this is a folder"),
        (["a.txt", "--answer=1", "--rules=poker"], 2, "does not fit"),
        (["bad.txt", "--answer=1"], 1, "bad.txt:6: 'KK67' has 4 cards"),
    ],
)
def test_what_cannot_be_checked_says_why(cli, arguments, status, message):
    write("a.txt", EXAMPLE)
    write("bad.txt", EXAMPLE + "KK67 1\n")
    result = cli("check", *arguments)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_each_of_several_answers_is_judged(cli):
    path = write("a.txt", EXAMPLE)
    assert cli("check", path, "--answer=6440", "--answer=5905").out.count("Right:") == 2
    status, out, _ = cli("check", path, "--answer=1", "--answer=5905", "--format=json")
    found = json.loads(out)
    assert (status, found["correct"]) == (1, False)
    assert [(each["answer"], each["correct"]) for each in found["answers"]] == [
        (1, False),
        (5905, True),
    ]
