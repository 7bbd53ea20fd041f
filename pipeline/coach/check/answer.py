"""Check a number, and trace a wrong one to a known mistake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from pipeline.cards import show, unpack
from pipeline.coach.check.mistakes import Mistake, Order, mistakes, order_of
from pipeline.coach.check.scoreboard import Scoreboard
from pipeline.coach.explain import Hand, compare
from pipeline.errors import PipelineError
from pipeline.rules import RuleSet
from pipeline.words import counted, listed


@dataclass
class Judgement:
    correct: bool
    expected: int
    rules: str
    ties: str | None
    mistakes: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)  # the same, for people
    details: dict[str, Any] = field(default_factory=dict)


class RightAnswer(NamedTuple):
    rules: RuleSet
    ties: str | None
    answer: int


def right_answers(scoreboard: Scoreboard, rule_sets: Sequence[RuleSet]) -> list[RightAnswer]:
    return [
        RightAnswer(rules, ties, sums.answer)
        for rules in rule_sets
        for ties, sums in scoreboard.right_sums(rules).items()
    ]


def check_answer(scoreboard: Scoreboard, rule_sets: Sequence[RuleSet], answer: int) -> Judgement:
    if not scoreboard.has_bids and len(np.unique(scoreboard.lines)) == len(scoreboard.lines):
        raise PipelineError(
            "every deal has one player, so no one wins; `pipeline run` gives each hand's category"
        )
    rights = right_answers(scoreboard, rule_sets)
    if scoreboard.has_bids:
        claim, denial = f"the total winnings are {answer}", f"the total winnings are not {answer}"
    else:
        player, deals = scoreboard.first_player, counted(answer, "deal")
        claim, denial = f"{player} wins {deals}", f"{player} does not win {deals}"
    for right in rights:
        if right.answer == answer:
            message = f"Right: {claim} under {_rules_and_ties(right, rights)}."
            judgement = Judgement(True, answer, right.rules.name, right.ties, paragraphs=[message])
            if not scoreboard.has_bids:
                judgement.paragraphs.append(
                    "Errors can cancel by chance in a count of wins; `pipeline test` tries the "
                    "program itself."
                )
            return judgement

    found = [
        (mistake, next(right for right in rights if right[:2] == (rules, ties)), order)
        for rules in rule_sets
        for mistake in mistakes(rules)
        for wrong, ties, order in scoreboard.wrong_answers(rules, mistake)
        if wrong == answer
    ]
    right = found[0][1] if found else rights[0]
    judgement = Judgement(False, right.answer, right.rules.name, right.ties)
    shown = {_rules_and_ties(each, rights): each.answer for each in ([right] if found else rights)}
    expected = listed(f"{number} under {under}" for under, number in shown.items())
    judgement.paragraphs.append(f"Wrong: {denial}. The answer is {expected}.")
    for mistake, right, order in found:
        if mistake.id not in judgement.mistakes:
            judgement.mistakes.append(mistake.id)
            judgement.paragraphs += _diagnosis(scoreboard, right.rules, mistake, order, answer)
    if found and _may_be_chance(scoreboard, answer):
        judgement.paragraphs.append(
            "This match may be chance: with so small an answer, other bugs give the same number. "
            f"To be sure, run `pipeline test --rules {right.rules.name} -- YOUR COMMAND`."
        )
    if not found:
        judgement.paragraphs += _next_steps(answer, shown, rule_sets[-1])
    return judgement


def _may_be_chance(scoreboard: Scoreboard, answer: int) -> bool:
    """Say whether another bug could easily give the same answer.

    Wrong counts of wins fall within a few dozen of each other, and a few hands have few orders.
    """
    return not scoreboard.has_bids or len(scoreboard.lines) < 30 or abs(answer) < 100_000


def _rules_and_ties(right: RightAnswer, rights: list[RightAnswer]) -> str:
    """Name the rule set of an answer, and its --ties if that makes a difference."""
    if len({other.answer for other in rights if other.rules is right.rules}) == 1:
        return right.rules.name
    return f"{right.rules.name} with --ties {right.ties}"


def _diagnosis(
    scoreboard: Scoreboard, rules: RuleSet, mistake: Mistake, order: Order | None, answer: int
) -> Iterator[str]:
    """Give the paragraphs that name a mistake and show it in the user's file."""
    yield f"The mistake {mistake.id} gives exactly {answer}. {mistake.advice}"
    if mistake.id == "reversed" and order is None:
        order = next(m for m in mistakes(rules) if m.id == mistake.id).orders[0]
    if scoreboard.has_bids and order:
        yield from _misordered_hands(scoreboard, rules, order)
    elif order or mistake.id == "splits-counted-as-wins":
        yield from _misjudged_deal(scoreboard, rules, order)


def _misordered_hands(scoreboard: Scoreboard, rules: RuleSet, order: Order) -> Iterator[str]:
    """Describe one pair of hands in the file that a wrong order ranks wrongly."""
    cards, first = np.unique(scoreboard.cards, return_index=True)
    right, wrong = order_of(rules)(cards, None), order(cards, None)
    by_right = np.lexsort((wrong, right))
    steps = np.where(np.diff(right[by_right]) > 0, np.diff(wrong[by_right]), 1)
    for flawed, verb in ((steps < 0, "below"), (steps == 0, "level with")):
        for at in np.flatnonzero(flawed)[:1]:
            low, high = (Hand(rules, int(cards[index])) for index in by_right[at : at + 2])
            low_line, high_line = scoreboard.lines[first[by_right[at : at + 2]]]
            yield (
                f"In your file it puts {high} (line {high_line}) {verb} {low} (line {low_line}). "
                f"But {compare(high, low)}"
            )
            return


def _misjudged_deal(scoreboard: Scoreboard, rules: RuleSet, order: Order | None) -> Iterator[str]:
    """Describe one deal that a wrong order misjudges, or with no order, a split pot."""
    right = scoreboard.shares(rules, order_of(rules))
    wrong = scoreboard.shares(rules, order) if order else np.ceil(right)
    for at in np.flatnonzero((scoreboard.players == 0) & ((right == 1) != (wrong == 1)))[:1]:
        deal = np.flatnonzero(scoreboard.lines == scoreboard.lines[at])
        board = 0 if scoreboard.boards is None else int(scoreboard.boards[at])
        hands = {index: Hand(rules, int(scoreboard.cards[index]), board) for index in deal}
        own = hands.pop(at)
        rival = max(hands, key=lambda index: (wrong[index], hands[index].strength))
        outcome = "win" if wrong[at] == 1 else "split" if wrong[at] > 0 else "lose"
        where = f", with the board {show(unpack(board))}," if board else ""
        yield (
            f"On line {scoreboard.lines[at]} of your file{where} it has {own} {outcome} against "
            f"{hands[rival]}. But {compare(own, hands[rival])}"
        )


def _next_steps(answer: int, rights: dict[str, int], rules: RuleSet) -> Iterator[str]:
    """Advise a user whose answer matches no known mistake."""
    sides = {under: "high" if answer > right else "low" for under, right in rights.items()}
    if len(set(sides.values())) == 1:
        verdict = f"too {sides.popitem()[1]}"
    else:
        verdict = listed(f"too {side} for {name}" for name, side in sides.items())
    yield f"Yours is {verdict}, and no single known mistake gives it."
    if rules.shape.bids:
        yield (
            "Next, make sure that your program reads every line. Then have it print the hands in "
            "its sorted order, weakest first, and check that with --ranking FILE. Or let "
            "`pipeline test` find a small file on which it is wrong."
        )
    else:
        yield (
            "Next, make sure that your program reads every line. Then compare its winners with "
            "the showdowns relation of `pipeline run`, or let `pipeline test` find a deal on "
            "which it is wrong."
        )
