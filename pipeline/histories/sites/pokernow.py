"""PokerNow's log: a CSV file with a row for each thing that happened, the newest first.

A history's text is the time of its start, and then its entries, the oldest first and one a line.
`pokernow_log` cuts those from the file, and `pokernow_game` finds the `Context` of each.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial

from pipeline.histories.amounts import CENT, CHIP
from pipeline.histories.builder import SMALL_BLIND, Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.clock import in_utc
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.games import betting_named
from pipeline.histories.grammar import Grammar, Table, ignore
from pipeline.histories.record import MAX_HISTORY_BYTES, Betting, Move
from pipeline.histories.sites.pokernow_game import (
    NEW_ID,
    STACK,
    STACKS,
    WHO,
    Context,
    with_contexts,
)
from pipeline.histories.sites.pokernow_log import Log, find_header
from pipeline.rules import BUILTINS
from pipeline.words import quoted

MOST_DIGITS = 9  # of a hand's number
START = re.compile(
    rf"-- starting hand #(\d+) +(?:\(id: (\w+)\))? *(.*?) *"
    rf"(?:\(dealer: {WHO}\)|\(dead button\))? *(?:--)?$"
)
END = re.compile(r" hand #(\d+)")
GAME = re.compile(r"(?i)\(?(?:\w+ limit )?(?:(texas hold.em)|omaha( [56])?(?: (hi/lo).*| hi)?)\)?")


def post_big_blind(hand: Builder, who: int, chips: int) -> None:
    """Note a big blind. The amount of a missed one includes the player's small blind."""
    for move, poster, posted in hand.history.events:
        if move is SMALL_BLIND and poster == who:
            chips -= posted
    hand.post(who, Move.BIG_BLIND, chips)


def _see_some(hand: Builder, who: int, cards: bytes) -> None:
    """Add to what is known of a hand, because a player may show one card at a time."""
    hand.deal(who, bytes(dict.fromkeys(hand.history.cards.get(who, b"") + cards)))


def _show(hand: Builder, who: int, cards: bytes) -> None:
    _see_some(hand, who, cards)
    hand.history.shown.add(who)


def _collect(hand: Builder, who: int, chips: int, cards: bytes | None) -> None:
    hand.collect(who, chips)
    if cards:
        _show(hand, who, cards)


def _pay_bounty(hand: Builder, who: int, chips: int, winner: str) -> None:
    hand.win_outside(who, -chips)
    hand.win_outside(hand.who(winner), chips)


def _deal_to_hero(hand: Builder, cards: str) -> None:
    if hand.history.hero is not None:
        hand.deal(hand.history.hero, card_codes(cards))


ALL_IN = "( and (go )?all in)?"
PAYS = f"( and all in)?( to| of| with)? <chips>{ALL_IN}"
WITH_CARDS = r"(.*\(hand: <cards>\)|.*)"
# A name is in quotes. The closing one is taken to part it from the deed, as no name holds one.
DEEDS_AFTER: Table = {
    'paid <chips> for the .* bounty to <text>"[.]?': _pay_bounty,
    "shows a <cards>[.]": _see_some,
    "(?i:collected .* bounty.*)": ignore,
}
DEEDS: Table = {
    f"folds{ALL_IN}": Move.FOLD,
    f"checks{ALL_IN}": Move.CHECK,
    rf"(calls|bets|raises|posts [a-z ]+?){PAYS} \(bomb pot bet\){ALL_IN}": Move.ANTE,
    f"calls{PAYS}": Move.CALL_TO,
    f"(bets|raises|posts a bet){PAYS}": Move.RAISE_TO,
    f"posts an ante{PAYS}": Move.ANTE,
    f"posts a small blind{PAYS}": Move.SMALL_BLIND,
    f"posts a (missed )?big blind{PAYS}": post_big_blind,
    f"posts a missing small blind{PAYS}": Move.DEAD_BLIND,
    f"posts a straddle{PAYS}": Move.STRADDLE_TO,
    f"collected <chips> from pot{WITH_CARDS}": _collect,
    f"(gained|wins) <chips>{WITH_CARDS}": _collect,
    **DEEDS_AFTER,
    "shows a <cards>[.]": _show,
}
LINES_AFTER: Table = {
    "Your hand is <text>": _deal_to_hero,
    'Uncalled bet of <chips> returned to <text>"': (
        lambda hand, chips, name: hand.give_back(hand.who(name), chips)
    ),
}
LINES: Table = {
    "(?i:flop|turn|river):<cards>": Builder.board,
    r"(?i:(flop|turn|river) \(second \w+\)):<cards>": partial(Builder.board, run=2),
    **LINES_AFTER,
}
IDLE = (
    r"(?i)(players? stacks|the (player|admin|game's) |warning|important|undealt cards|game config"
    r"|dead (small|big) blind|.*run it twice|.* decide whether |collected .* bounty"
    r'|game (entering|returning|paused|resumed)|".*" will be playing on table).*'
)
# Once the pot is paid, only a line about a player's own deed, or the next hand's, can matter.
IDLE_AFTER = rf'{IDLE}|(?!"|-- ).*'
IN_PLAY = Grammar(('" ',), DEEDS, LINES, IDLE)
AFTER_THE_END = Grammar(('" ',), DEEDS_AFTER, LINES_AFTER, IDLE_AFTER)


def claims(opening: str) -> bool:
    return find_header(opening[:2000].split("\n")) is not None


def cut(pieces: Iterable[str]) -> Iterator[tuple[int, str | None, str] | str]:
    log = Log(pieces)
    yield from with_contexts(log)
    yield from log.notices()


def parse(hand: Builder, text: str, context: str | None) -> None:
    hero, big_blind, tournament = Context(*(context or "").split("\n"))
    if " changed the ID " in text:
        text, hero = _with_new_ids(text, hero)
    history, (at, _, entries) = hand.history, text.partition("\n")
    if not (start := START.match(entries.partition("\n")[0])):
        raise Omitted(Why.CUT_SHORT, "the log starts in the middle of it")
    number, hand_id, game, dealer = start.groups()
    history.site, history.hand_id, history.id_lasts = "PokerNow", hand_id or number, bool(hand_id)
    history.hand_number = int(number) if len(number) <= MOST_DIGITS else None
    with suppress(ValueError):
        history.played_at, history.is_utc = in_utc(datetime.fromisoformat(at))
    history.rules, history.betting = _game(game or "No Limit Texas Hold'em")  # once the only one
    history.rake, history.is_play_money, hand.late_blinds_are_dead = 0, False, False
    history.tournament = tournament or None
    history.big_blind = hand.amount(big_blind) if big_blind else None
    if len(text) > MAX_HISTORY_BYTES:
        raise Omitted(Why.TOO_LONG)
    in_play, ending, after = entries.partition("\n-- ending")
    if not ending:
        raise Omitted(Why.CUT_SHORT, "the log stops before its end")
    if (end := END.match(after)) and end[1] != number:
        raise Omitted(Why.CUT_SHORT, "the log lacks its last rows")
    _seat(hand, stacks[1] if (stacks := STACKS.search(in_play)) else "")
    history.button, history.hero = hand.players.get(f'"{dealer}'), hand.players.get(f'"{hero}')
    IN_PLAY.read(hand, STACKS.sub("", in_play).split("\n")[1:])
    if "\n" in after:
        AFTER_THE_END.read(hand, after.split("\n")[1:])


def _with_new_ids(text: str, hero: str) -> tuple[str, str]:
    """Return the text and hero, with the new id throughout for anyone who logs in mid-hand."""
    for player, old, new in NEW_ID.findall(text):
        stacks = STACKS.search(text)
        seats = STACK.findall(stacks[1] if stacks else "")
        seated = {name.rpartition(" ")[2]: name for _, name, _ in seats}
        if old in seated and new not in seated:
            renamed = seated[old].removesuffix(old) + new
            text = text.replace(f'"{seated[old]}"', f'"{renamed}"')
            text = text.replace(f'"{player}"', f'"{renamed}"')
            hero = renamed if hero == seated[old] else hero
    return text, hero


@lru_cache(maxsize=64)
def _game(name: str) -> tuple[str, Betting | None]:
    rules = None
    if found := GAME.fullmatch(name):
        is_holdem, size, is_split = found.groups("")
        rules = "holdem" if is_holdem else f"omaha{size}{' hi lo' if is_split else ''}"
    if not rules or (rules := rules.replace(" ", "-")) not in BUILTINS:
        raise Omitted(Why.UNKNOWN_GAME, quoted(name))
    return rules, betting_named(name)


def _seat(hand: Builder, listed: str) -> None:
    seats = STACK.findall(listed)
    if seats:
        numbers, players, stacks = zip(*seats, strict=True)
        names, site_ids, written = names_and_ids(players)
        hand.seat_all(names, stacks, numbers, site_ids, written)
        hand.history.chip = CENT if "." in stacks[0] else CHIP
    if not seats or len(hand.players) < len(seats):
        raise Omitted(Why.UNBALANCED, "it does not list its players' stacks")


@lru_cache(maxsize=64)  # the same people sit for hand after hand
def names_and_ids(players: tuple[str, ...]) -> tuple[Sequence[str], Sequence[str], Sequence[str]]:
    """Return the players' names, their ids, and how the lines write them."""
    names, _, site_ids = zip(*(player.rsplit(" ", 2) for player in players), strict=True)
    shown = [name if names.count(name) == 1 else players[who] for who, name in enumerate(names)]
    return shown, site_ids, [f'"{player}' for player in players]
