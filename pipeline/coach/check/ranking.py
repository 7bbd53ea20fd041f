"""Check a solver's sorted list of hands."""

from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np

from pipeline.arrays import Ints
from pipeline.cards import show, unpack
from pipeline.coach.check.answer import Judgement, right_answers
from pipeline.coach.check.mistakes import mistakes, order_of
from pipeline.coach.check.scoreboard import Scoreboard
from pipeline.coach.explain import Hand, compare
from pipeline.disk import open_input
from pipeline.errors import PipelineError, UsageError
from pipeline.hands.entry import Game
from pipeline.hands.ranking import read_ranking
from pipeline.layouts import LEVEL_SHIFT
from pipeline.rules import RuleSet
from pipeline.sources.faults import FileFault
from pipeline.sources.findings import Findings
from pipeline.sources.source import Source
from pipeline.words import counted, some_of

MAX_NAMED = 10


def check_ranking(scoreboard: Scoreboard, game: Game, path: Path) -> Judgement:
    """Judge a list of hands under the rule set that it comes closest to."""
    if not game.shape.bids:
        raise UsageError("--ranking is for games with bids; for showdowns, give --answer")
    lines, hands = _read_ranking(path, game)
    descents = {r: np.flatnonzero(np.diff(order_of(r)(hands, None)) < 0) for r in game.rule_sets}
    explained = {rules: _matching_mistakes(rules, hands) for rules in game.rule_sets}

    def distance(rules: RuleSet) -> tuple[bool, bool, int]:
        """Measure by categories, because a wrong tie-break does not show the rules meant."""
        is_explained = bool(explained[rules].keys() - {"other-part"})
        levels = order_of(rules)(hands, None) >> LEVEL_SHIFT
        misplaced = min(int((levels != np.sort(levels)[::way]).sum()) for way in (1, -1))
        return len(descents[rules]) > 0, not is_explained, misplaced

    rules = min(game.rule_sets, key=distance)
    theirs, ours = Counter(hands.tolist()), Counter(scoreboard.cards.tolist())
    missing, extra = (
        [show(unpack(h)) for h in c.elements()] for c in (ours - theirs, theirs - ours)
    )

    right = right_answers(scoreboard, [rules])[0]
    correct = not (len(descents[rules]) or missing or extra)
    judgement = Judgement(correct, right.answer, rules.name, right.ties)
    judgement.details = {"out_of_order": None, "missing": missing, "extra": extra}
    say = judgement.paragraphs.append
    if correct:
        say(f"Right: all {counted(len(hands), 'hand')} are in order under {rules.name}.")
        return judgement
    say(f"Wrong: your list does not have the file's hands in order under {rules.name}.")
    for at in descents[rules][:1]:
        first, second = Hand(rules, int(hands[at])), Hand(rules, int(hands[at + 1]))
        pair = {"lines": lines[at : at + 2].tolist(), "cards": [str(first), str(second)]}
        judgement.details["out_of_order"] = pair | {"why": compare(first, second)}
        say(
            f"{path}:{lines[at]} has {first} before {second}, and the weakest should come first. "
            f"{compare(first, second)}"
        )
        for mistake_id, advice in explained[rules].items():
            judgement.mistakes.append(mistake_id)
            say(f"The mistake {mistake_id} gives exactly this order. {advice}")
    if missing:
        are_repeats = all(hand in theirs for hand in ours - theirs)
        cause = "A dict keyed by hand loses repeats." if are_repeats else "Is every line read?"
        say(f"Missing from your list: {some_of(missing, MAX_NAMED)}. {cause}")
    if extra:
        say(f"Extra in your list: {some_of(extra, MAX_NAMED)}. Print each hand as the file has it.")
    return judgement


def _matching_mistakes(rules: RuleSet, hands: Ints) -> dict[str, str]:
    """Return the advice for each mistake that would put the hands in this order."""
    return {
        mistake.id: mistake.advice
        for mistake in mistakes(rules)
        if any((np.diff(order(hands, None)) >= 0).all() for order in mistake.orders)
    }


def _read_ranking(path: Path, game: Game) -> tuple[Ints, Ints]:
    findings = Findings()
    try:
        with open_input(path) as file:  # perhaps a pipe from the solver's program
            ranking = read_ranking(Source(BytesIO(file.read())), game, findings)
    except OSError as error:
        raise UsageError(f"{path}: cannot read the ranking: {error.strerror}") from None
    except FileFault as fault:
        raise PipelineError(f"{path}: {fault}") from None
    if findings.rejected:
        raise findings.refusal(str(path))
    return ranking
