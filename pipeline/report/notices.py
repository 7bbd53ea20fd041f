"""The notices that the summary of a run adds, and how a terminal shortens many."""

from decimal import Decimal
from typing import NamedTuple

from pipeline.report.views import Row
from pipeline.words import and_others, quoted

MAX_NOTICES = 8


class Notice(NamedTuple):
    text: str
    topic: str  # notices with the same topic may be printed as one

    @classmethod
    def about(cls, place: str, message: str, topic: str = "") -> "Notice":
        """Make a notice of a file or line. Its topic is its message, unless one is given."""
        return cls(f"{place}: {message}", topic or message)


def brief_notices(notices: list[Notice]) -> list[str]:
    """Give a few notices in full. Of many, give the first line of each topic, with a count."""
    if len(notices) <= MAX_NOTICES:
        return [notice.text for notice in notices]
    by_topic: dict[str, list[str]] = {}
    for notice in notices:
        by_topic.setdefault(notice.topic, []).append(notice.text.partition("\n")[0])
    groups = list(by_topic.values())
    lines = [
        f"{first} (and {len(rest):,} more like it)" if rest else first
        for first, *rest in groups[:MAX_NOTICES]
    ]
    if left_out := sum(len(group) for group in groups[MAX_NOTICES:]):
        lines.append(f"and {left_out:,} more notices")
    return lines


def payout_notice(hand: Row) -> Notice:
    message = "the payout differs from what the cards give; see pots"
    return Notice.about(f"{hand['source']}:{hand['line']}", message)


def ties_notice(sources: list[str], ties: str) -> Notice:
    if ties == "shared":
        how = "share a rank; --ties file-order gives them consecutive ranks, as a sort would"
    else:
        how = "are ranked in file order; --ties shared gives them the same rank"
    return Notice.about(and_others(sources), f"identical hands {how}")


def summary_notice(doubt: Row) -> Notice:
    name = f"{doubt['site']} {doubt['tournament']}"
    if doubt["has_no_owner"]:
        message = (
            f"the summary of {name} does not say whose it is; "
            "load any of your hands from that site too"
        )
        return Notice.about(doubt["source"], message, topic="a summary has no owner")
    if not doubt["is_above_pool"]:
        message = (
            f"the summary of {name} may leave the bounty out of its buy-in; "
            "load a hand of that tournament, which states it"
        )
        return Notice.about(doubt["source"], message, topic="a summary lacks its bounty")
    message = (
        f"the prize of {name} is larger than its pool, so it is left unknown; "
        f'give the true one as prize = 10 under [tournaments."{name}"] in pipeline.toml'
    )
    return Notice.about(doubt["source"], message, topic="a prize is above its pool")


def ledger_notice(fault: Row) -> Notice:
    source, player = fault["source"], fault["player"]
    net, listed = fault["net"], fault["ledger_net"]
    if player is None:
        return Notice.about(
            source, "no game has this ledger's players and times; add the game's log"
        )
    if listed is None:
        message = (
            f"the ledger lacks {quoted(player)}, whose hands come to {_signed(net)}; "
            "download it again"
        )
        return Notice.about(source, message, topic="a ledger lacks a player")
    message = (
        f"the ledger gives {quoted(player)} {_signed(listed)} and the hands "
        f"{_signed(net)}, a difference of {_signed(listed - net)}"
    )
    return Notice.about(source, message, topic="a ledger differs")


def _signed(amount: Decimal) -> str:
    return f"{amount.normalize():+f}" if amount else "0"
