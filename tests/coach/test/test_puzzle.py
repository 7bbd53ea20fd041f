"""Solutions to the two puzzles, as people write them. Most are functions, which run quickly."""

import json
from functools import cache

import pytest

from pipeline.coach.puzzles import PUZZLES, beyond_euler
from pipeline.coach.test import puzzle, trials, verdict
from pipeline.coach.test.trials import plain_trials, puzzle_trials
from pipeline.rules import builtin
from tests.coach.test.test_mutants import CAMEL, POKER, Function, solver
from tests.coach.test.test_program import PYTHON
from tests.helpers import write

JACKS = CAMEL.replace('"J"', '"*"').replace("J23456789TQKA", "23456789TJQKA")
NO_WHEEL = POKER.replace("[14, 5, 4, 3, 2]", "[]").replace(" > ", " >= ")
TAME = CAMEL.replace('"J"', '"*"')
one, two, tame, wins = (cache(solver(source)) for source in (JACKS, CAMEL, TAME, NO_WHEEL))


@pytest.fixture(autouse=True)
def deal_once(monkeypatch, dealt={}, deal=trials.trials):  # noqa: B006
    """A few files with bids will do here; the mutants test the strength of them all."""

    def remembered(rules, seed):
        if rules.name not in dealt:
            every = list(deal(rules, seed))
            dealt[rules.name] = every[:3] + every[-5:] if rules.shape.bids else every
        return dealt[rules.name]

    monkeypatch.setattr(trials, "trials", remembered)
    monkeypatch.setattr(verdict, "trials", remembered)


def judged(name, prints, pick=None):
    return puzzle.judge_puzzle(Function(prints, pick), name, 0)


def outcomes(report):
    return [part.failure or part.passed for part in report.parts]


def bids(text):
    return "".join(f"bid {line[6:]}\n" for line in text.splitlines()[:9])


WRONG = "wrong answer"
DAY7 = {
    "labels and a timing": (
        lambda t: f"Day 7\nPart 1: {one(t)}\nPart 2: {two(t)}\nTook {len(t) % 7} ms",
        [True, True],
    ),
    "part 2 first, amid chatter": (
        lambda t: f"{bids(t)}{two(t)}\n{bids(t)}{one(t)}\n{bids(t)}",
        [True, True],
    ),
    "part 1 alone": (lambda t: f"Part 1: {one(t)}\nPart 2: None", [True, None]),
    "part 2 under the old label": (lambda t: f"Part 1: {two(t)}", [None, True]),
    "part 2 always wrong": (lambda t: f"{one(t)} {two(t) + 1}", [True, WRONG]),
    "part 1 always wrong": (lambda t: f"{one(t) - 1} {two(t)}", [WRONG, True]),
    "part 1 twice": (lambda t: f"Part 1: {one(t)}\nPart 2: {one(t)}", [True, WRONG]),
    "jokers weak but not wild": (lambda t: f"{one(t)}\n{tame(t)}", [True, WRONG]),
    "one answer twice": (lambda t: f"{one(t)}\nTotal: {one(t)}", [True, None]),
    "NaN": (lambda t: f"Answer 1: {one(t)}\nAnswer 2: NaN", [True, "no number"]),
    "a rare bug": (lambda t: f"{one(t)} {two(t) + ('JJJJJ' in t)}", [True, WRONG]),
    "a constant": (lambda t: f"Part 1: 6440\nPart 2: 5905\n{len(t)} ms", [WRONG] * 2),
}


@pytest.mark.parametrize("name", DAY7)
def test_each_part_of_day_7_is_found_and_judged(name):
    prints, expected = DAY7[name]
    report = judged("day7", prints)
    assert (outcomes(report), report.warnings) == (expected, [])
    assert report.passed == (set(expected) <= {True, None})


def test_a_program_that_prints_a_constant_is_told_that_it_ignores_its_input():
    why = judged("day7", DAY7["a constant"][0]).parts[0].why
    assert "ignore" in why
    assert "--input" in why


def test_pick_names_the_one_number_to_judge():
    assert outcomes(judged("day7", lambda t: f"{one(t)} {two(t) + 1}", pick=1)) == [True, None]


def test_the_puzzles_deal_only_what_they_allow():
    for rules in map(builtin, PUZZLES["day7"]):
        for trial in [*plain_trials(rules), *puzzle_trials(rules, 0)]:
            assert len(set(map(bytes, trial.cards))) == len(trial.cards)
            assert trial.bids.max() <= 1000
    rules = builtin("poker-ace-high")
    assert not any(beyond_euler(rules, each.cards).any() for each in puzzle_trials(rules, 0))


@pytest.mark.parametrize(
    ("prints", "words"),
    [
        (lambda t: f"Player 1 wins {wins(t)} of {len(t) // 30} in 2 s", ""),
        (lambda t: wins(t) // (t[-1] != "\n"), "newline"),
        (lambda t: wins("\n".join(t.split("\r\n")[:-1])), "Windows' line ends"),
        (lambda t: t.splitlines()[999] and wins(t), "1,000 lines"),
    ],
)
def test_a_right_answer_to_euler_passes_with_a_warning_if_it_is_fussy(prints, words):
    report = judged("euler54", prints)
    assert report.passed
    assert len(report.warnings) == (1 if words else 0)
    for warning in report.warnings:
        assert words in warning


@pytest.mark.parametrize("cards", [1, 4])
@pytest.mark.parametrize("beats", [" > ", " >= "])
def test_an_unfinished_comparison_of_flushes_is_caught_in_one_line(cards, beats):
    source = POKER.replace("ranks[0:5]", f"ranks[: {cards} if flush else 5]")
    (part,) = judged("euler54", solver(source.replace(" > ", beats))).parts
    assert part.failure == WRONG
    assert part.input.count("\n") == 1
    assert "flush" in part.why


def test_poker_names_the_puzzle_only_if_ties_and_low_aces_are_the_sole_fault():
    def why(prints):
        return verdict.judge(Function(prints), builtin("poker"), 0).why

    assert "--puzzle euler54" in why(wins)
    assert "--puzzle" not in why(solver(NO_WHEEL.replace("kind = 15", "kind = 13")))


def test_pick_is_suggested_only_if_it_is_right_on_every_file():
    def why(prints):
        return verdict.judge(Function(prints), builtin("camel-joker"), 0).why

    assert "--pick 2" in why(lambda t: f"{one(t)} {two(t)} 3")
    assert "--pick" not in why(lambda t: f"{one(t)} 3")
    assert "'Answer 2: NaN', which is not an answer" in why(lambda _: "Answer 2: NaN")
    assert "--input" in why(lambda _: 6440)


def test_each_rule_set_is_tested():
    both = [builtin("camel"), builtin("camel-joker")]
    assert outcomes(verdict.judge_each(Function(two), both, 0)) == [WRONG, True]
    assert verdict.judge_each(Function(lambda t: f"{one(t)} {two(t)}"), both, 0).passed


def test_a_crash_stands_apart_and_a_missing_file_suggests_input(cli):
    write("solve.py", "open('input.txt')")
    status, out, _ = cli("test", "--puzzle=day7", "--", *PYTHON)
    assert status == 1
    assert out.count("\n  | FileNotFoundError") == 1
    assert out.startswith("Not tested: your program did not read its input.")
    assert "--input" in out


def test_a_program_that_reads_its_real_input_gets_no_verdict(cli):
    write("input.txt", "32T3K 765\n")
    write("solve.py", CAMEL + "print('Part 2:', solve(open('input.txt').read()))")
    status, out, _ = cli("test", "--puzzle=day7", "--", *PYTHON)
    assert status == 1
    assert "--input" in out.split("\n\n")[1]
    assert "Part" not in out


def test_a_crash_that_takes_two_lines_far_apart_is_shrunk_to_them():
    def solve(text):
        return one(text) // ("AAAAA" not in text or "23456" not in text)

    part = judged("day7", solve).parts[0]
    assert (part.failure, sorted(part.input.split()[::2])) == ("crash", ["23456", "AAAAA"])


def test_under_rules_too_a_program_may_need_windows_line_ends():
    def solve(text):
        return two("\n".join(text.split("\r\n")[:-1]))

    report = verdict.judge_each(Function(solve), [builtin("camel-joker")], 0)
    assert report.passed
    assert "line ends" in report.warnings[0]


def test_json_has_each_part(cli):
    write("solve.py", CAMEL + "print(solve(open('in/7.txt').read()) + 1)")
    status, out, _ = cli(
        "test", "--puzzle=day7", "--input=in/7.txt", "--format=json", "--", *PYTHON
    )
    found = json.loads(out)
    assert (status, found["got"] - found["expected"]) == (1, 1)
    assert [(part["part"], part["passed"]) for part in found["parts"]] == [(1, None), (2, False)]


@pytest.mark.parametrize("flags", [(), ("--puzzle=day7", "--rules=camel"), ("--puzzle=day8",)])
def test_it_takes_a_puzzle_or_rules(cli, flags):
    status, _, err = cli("test", *flags, "--", "cat")
    assert status == 2
    assert "--puzzle" in err
