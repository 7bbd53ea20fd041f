"""CoinPoker's text: PokerStars' layout, with words and payouts of its own.

It is not in the list of sites. Its older hands are plain PokerStars text, and a file may hold both,
so `pokerstars.py` claims and cuts the file, and hands over each history that has the newer header.
"""

import re

from pipeline.histories.amounts import SIGN
from pipeline.histories.builder import Builder
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.grammar import Grammar, Table
from pipeline.histories.pots import build_pots
from pipeline.histories.prices import UNKNOWN
from pipeline.histories.record import History, Move
from pipeline.histories.replay import Replay
from pipeline.histories.sites import pokerstars_hand

TOURNAMENT = re.compile(r"\n *Tournament '(.*)' '(\w+)'(?= )")
OMAHA = re.compile(r"(?<=: PLO) (?=[56] )")
AUTO_BLIND = re.compile(r"(?m)^ *(.+): AUTOBB (\S+)")
RIVER_BETTING = re.compile(r"RIVER \*\*\*.*\n.+: (?:checks|bets|ALLIN)")
FORCED = {"ante": Move.ANTE, "small blind": Move.SMALL_BLIND, "big blind": Move.BIG_BLIND}


def _straddle(hand: Builder, who: int, chips: int, all_in: object) -> None:
    """Note a straddle, whose amount is what it adds to any blind of the player's."""
    blinds = (Move.SMALL_BLIND, Move.BIG_BLIND)
    posted = sum(paid for move, by, paid in hand.history.events if by == who and move in blinds)
    hand.act(who, Move.STRADDLE_TO, posted + chips, all_in)


def _cash_out(hand: Builder, who: int, chips: int) -> None:
    """Note a cash-out once, though its whole sum is written again for each pot."""
    if who not in hand.cashed_out:
        hand.cash_out(who, chips)
    elif hand.history.outside[who] != chips:
        raise Omitted(Why.UNBALANCED, "a player cashes out for two different sums")


PAYS = " <chips>(?P<all_in> ALLIN)?"
DEEDS: Table = {
    **pokerstars_hand.DEEDS,
    **{f"posts (auto )?{words}{PAYS}": move for words, move in FORCED.items()},
    f"AUTOBB{PAYS}": Move.BIG_BLIND,
    f"STRADDLE{PAYS}": _straddle,
    "ALLIN <chips>": Move.BET,
    "RETURN <chips>": Builder.give_back,
    pokerstars_hand.CASH_OUT: _cash_out,
}
LINES: Table = {**pokerstars_hand.LINES, "(MEGA )?SPLASH dropped <chips>": Builder.add_to_pot}
GRAMMAR = Grammar((": ", " "), DEEDS, LINES, pokerstars_hand.IDLE)


def parse(hand: Builder, text: str) -> None:
    history, text = hand.history, OMAHA.sub("", text, count=1)
    if event := TOURNAMENT.search(text):
        text = text.replace(event[0], "\nTable ''", 1)
    pokerstars_hand.read(hand, text, GRAMMAR)
    if event:
        name, history.tournament = event.groups()
        history.table_name = None
        history.is_play_money = False if re.search(rf"{SIGN}\d", name) else None
        hand.enter(UNKNOWN, name)  # a sum in the name may as well be a guarantee
    if ": AUTOBB " in text:
        blinds = {hand.who(name): hand.amount(chips) for name, chips in AUTO_BLIND.findall(text)}
        _count_blinds_in_raises(history, blinds)
    unpaid = (history.pot or 0) - (history.rake or 0) - sum(history.collected.values())
    if history.added:
        _share_splash(hand, unpaid)
    elif hand.cashed_out:
        _keep_winnings(hand, unpaid)
    elif unpaid and not event and _may_be_cashed_out(history, text):
        _find_cash_out(hand, unpaid)


def _count_blinds_in_raises(history: History, blinds: dict[int, int]) -> None:
    """Add a player's own AUTOBB to their raises before the flop, whose totals leave it out."""
    for at, (move, who, chips) in enumerate(history.events):
        if move is Move.NEXT_STREET:
            break
        if move is Move.RAISE_TO:
            history.events[at] = move, who, chips + blinds.get(who, 0)


def _share_splash(hand: Builder, unpaid: int) -> None:
    """Give the splash to the winners of the main pot.

    It is in the total and in no `collected`, but the winner's next stack has it.
    """
    history, won = hand.history, hand.history.collected
    if not hand.cashed_out and (unpaid != history.added or not won):
        return  # the payout is checked as it stands
    winners = [] if hand.cashed_out else _main_pots_winners(history)
    shares = [won[who] for who in winners]
    if not shares or max(shares) - min(shares) > history.chip:
        raise Omitted(Why.UNBALANCED, "nothing says who got how much of the splash")
    for who, chips in _shares(history, unpaid, winners).items():
        hand.collect(who, chips)


def _main_pots_winners(history: History) -> list[int]:
    """Return the winners who were all in for least, if they took all that they could win."""
    won = history.collected
    if len(won) == 1:
        return list(won)
    amounts, reach = build_pots(Replay(history))
    least = min(reach.get(who, 0) for who in won)
    shortest = [who for who in won if reach.get(who) == least]
    due = sum(amounts[:least]) - history.added - (history.rake or 0)
    return shortest if sum(won[who] for who in shortest) >= due else []


def _keep_winnings(hand: Builder, unpaid: int) -> None:
    """Book the unpaid part of the pot as won by those who cashed out, and kept by the site.

    The site does not say which of them won it.
    """
    if unpaid > 0:
        hand.history.hides_winners = len(hand.cashed_out) > 1
        for who, chips in _shares(hand.history, unpaid, sorted(hand.cashed_out)).items():
            hand.collect(who, chips)
            hand.win_outside(who, -chips)


def _may_be_cashed_out(history: History, text: str) -> bool:
    """Tell whether the hand may hide a cash-out.

    Only an all-in with cards to come can, and the fees are sure only in a whole summary.
    """
    is_all_in = " ALLIN" in text and len(history.shown) > 1 and not RIVER_BETTING.search(text)
    return is_all_in and len(history.boards) == 1 and "Game ended: " in text


def _find_cash_out(hand: Builder, unpaid: int) -> None:
    """Find a cash-out that the export wrote as `collected`.

    A loser's is written beside the pot, and a winner's in its place.
    """
    won = hand.history.collected
    players = [who for who, chips in won.items() if unpaid > 0 or chips == -unpaid]
    if len(players) == 1:
        hand.collect(players[0], unpaid)
        hand.cash_out(players[0], -unpaid)


def _shares(history: History, chips: int, players: list[int]) -> dict[int, int]:
    """Divide chips equally among the players. The first gets the odd chips."""
    each = chips // history.chip // len(players) * history.chip
    return dict.fromkeys(players, each) | {players[0]: chips - each * (len(players) - 1)}
