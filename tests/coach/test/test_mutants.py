"""Small changes to right solvers. Each that can give a wrong answer must be caught."""

import ast
import random
from functools import cache

import pytest

from pipeline.coach.test import verdict
from pipeline.coach.test.examiner import Examiner
from pipeline.coach.test.printed import Printed
from pipeline.coach.test.program import Program, Reply
from pipeline.coach.test.trials import trials
from pipeline.rules import builtin
from tests.helpers import dealt

CAMEL = """
def key(hand):
    counts = sorted([hand.count(c) for c in set(hand) if c != "J"], reverse=True) + [0, 0]
    top = counts[0] + hand.count("J")
    kind = top * 2 + (counts[1] == 2 and top < 4)
    value = 0
    for card in hand[0:5]:
        value = value * 13 + "J23456789TQKA".index(card)
    return kind * 371293 + value

def solve(text):
    rows = sorted([line.split() for line in text.splitlines()[0:]], key=lambda row: key(row[0]))
    return sum((at + 1) * int(row[1]) for at, row in enumerate(rows))
"""
POKER = """
def key(cards):
    ranks = ["23456789TJQKA".index(card[0]) + 2 for card in cards]
    ranks = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    distinct = len(set(ranks))
    straight = distinct == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards[0:5]}) == 1
    kind = ranks.count(ranks[0]) * 4 - distinct
    if straight or flush:
        kind = 15 if straight and flush else 9.6 if flush else 9.3
    return kind, ranks[0:5]

def solve(text):
    deals = [line.split() for line in text.splitlines()[0:]]
    return sum(key(cards[0:5]) > key(cards[5:10]) for cards in deals)
"""
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.And: ast.Or, ast.Or: ast.And, ast.Mult: ast.Add}
SWAPS |= {ast.Eq: ast.GtE, ast.NotEq: ast.Eq, ast.Gt: ast.GtE, ast.Lt: ast.LtE}


def changes(node):
    if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
        for at in range(len(text) - 1):
            yield "value", text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    elif isinstance(node, ast.Constant):
        yield from (("value", node.value + step) for step in (1, -1))
    elif isinstance(node, ast.BinOp | ast.BoolOp):
        yield "op", SWAPS[type(node.op)]()
    elif isinstance(node, ast.Compare):
        yield "ops", [SWAPS[type(node.ops[0])]()]


def mutants(source):
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        for field, value in changes(node):
            original = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, original)


def solver_names(source):
    names = {}
    exec(source, names)
    return names


def solver(source):
    names = solver_names(source)
    key = cache(names["key"])  # most hands come in two files
    names["key"] = lambda cards: key(tuple(cards))

    def solve(text):
        try:
            return names["solve"](text)
        except (IndexError, ValueError, TypeError):
            return None

    return solve


class Function(Program):
    """A program that needs no process."""

    def __init__(self, prints, pick=None):
        super().__init__([], 1, pick)
        self.prints = prints

    def ask(self, text):
        self.runs += 1
        try:
            return self._read(Printed(str(self.prints(text))))
        except (IndexError, ZeroDivisionError):
            return Reply(None, "crash")


@cache
def every_trial(name):
    return list(trials(builtin(name), seed=0))


@cache
def files(name):
    return [(trial.text(), trial.answer()) for trial in every_trial(name)]


def smallest_failure(name, solve):
    examiner = Examiner(Function(solve))
    failure = examiner.first_failure(every_trial(name))
    return failure and examiner.shrunk(failure).trial


@pytest.mark.parametrize("cards", range(5))
@pytest.mark.parametrize("then", ["int(row[1])", "-int(row[1])", "at", "-at"])
def test_no_order_passes_that_breaks_ties_by_the_bid_or_the_line(cards, then):
    tie_break = eval(f"lambda at, row: {then}")
    key = cache(solver_names(CAMEL.replace("[0:5]", f"[0:{cards}]"))["key"])

    def solve(text):
        rows = enumerate(map(str.split, text.splitlines()))
        ranked = sorted(rows, key=lambda each: (key(each[1][0]), tie_break(*each)))
        return sum(rank * int(row[1]) for rank, (_, row) in enumerate(ranked, 1))

    assert len(smallest_failure("camel-joker", solve).cards) == 2


@pytest.mark.parametrize(("name", "source"), [("camel-joker", CAMEL), ("poker", POKER)], ids="cp")
def test_a_mutant_that_is_wrong_on_a_large_file_is_caught_in_three_lines(name, source):
    large = dealt(name, 4000, 1)
    chosen = map(solver, random.Random(7).sample(list(mutants(source)), 25))
    right = solver(source)(large)
    wrong = [solve for solve in chosen if solve(large) != right]
    assert len(wrong) > 15
    assert max(len(smallest_failure(name, solve).cards) for solve in wrong) <= 3


@pytest.mark.parametrize(("name", "source"), [("camel-joker", CAMEL), ("poker", POKER)], ids="cp")
def test_a_mutant_that_passes_is_right_on_other_files_too(name, source):
    def passes(solve):
        return all(solve(text) == answer for text, answer in files(name))

    right, every = solver(source), list(mutants(source))
    assert passes(right)
    others = [dealt(name, 4000, seed) for seed in (1, 2)]
    survivors = [mutant for mutant in every if passes(solver(mutant))]
    assert len(survivors) < len(every) / 3
    answers = list(map(right, others))
    for mutant in survivors:
        assert list(map(solver(mutant), others)) == answers, mutant


@pytest.mark.parametrize(
    ("name", "source", "lines"),
    [
        ("camel-joker", CAMEL.replace("* 13", "* 12"), 2),
        ("camel-joker", CAMEL.replace("[0:5]", "[0:4]"), 2),
        ("camel-joker", CAMEL.replace("return sum(", "return (2**32 - 1) & sum("), 2),
        ("poker", POKER.replace("kind = 15", "kind = 13"), 1),
        ("poker", POKER.replace(" > ", " >= "), 1),
    ],
    ids=range(5),
)
def test_a_failure_is_shrunk(name, source, lines):
    solve = solver(source)
    found = verdict.judge(Function(solve), builtin(name), 0)
    assert (found.input.count("\n"), found.got) == (lines, solve(found.input))
    assert found.got != found.expected == solver(CAMEL if "camel" in name else POKER)(found.input)
    assert found.runs < 80
