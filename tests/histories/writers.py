"""Write the games of `games.py` in each format that is read. A chip is a cent, or in PHH a chip."""

import csv
import io
from typing import NamedTuple

import pokerkit as pk

from tests.histories.games import GAMES

HERO = "Ann"
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")


class Step(NamedTuple):
    what: str
    who: int | None = None
    added: int = 0
    total: int = 0
    cards: tuple = ()


def steps(state):
    """pokerkit's operations, with the returned bets and the winnings that sites spell out."""
    count = state.player_count
    bets, paid = [0] * count, [0] * count
    for op in state.operations:
        who, amount = getattr(op, "player_index", None), getattr(op, "amount", 0)
        match op:
            case pk.AntePosting():
                paid[who] += amount
                yield Step("ante", who, amount)
            case (
                pk.BlindOrStraddlePosting()
                | pk.BringInPosting()
                | pk.CheckingOrCalling()
                | pk.CompletionBettingOrRaisingTo()
            ):
                what = "call" if amount else "check"
                if isinstance(op, pk.CompletionBettingOrRaisingTo):
                    what, amount = "raise" if max(bets) else "bet", amount - bets[who]
                elif isinstance(op, pk.BringInPosting):
                    what = "bring-in"
                elif isinstance(op, pk.BlindOrStraddlePosting):
                    what = ["small", "big", "straddle"][1 - who if count == 2 else who]
                bets[who] += amount
                paid[who] += amount
                yield Step(what, who, amount, bets[who])
            case pk.BetCollection():
                if uncalled := max(bets) - sorted(bets)[-2]:
                    paid[bets.index(max(bets))] -= uncalled
                    yield Step("return", bets.index(max(bets)), uncalled)
                bets = [0] * count
            case pk.Folding():
                yield Step("fold", who)
            case pk.HoleDealing() | pk.BoardDealing() | pk.StandingPatOrDiscarding():
                what = {pk.HoleDealing: "deal", pk.BoardDealing: "board"}.get(type(op), "draw")
                yield Step(what, who, cards=op.cards)
            case pk.HoleCardsShowingOrMucking():
                yield Step("show" if op.hole_cards else "muck", who, cards=op.hole_cards)
    for who in range(count):
        if won := state.payoffs[who] + paid[who]:
            yield Step("collect", who, won)


def in_order(state):
    """A site has the small blind post first, which between two players is the second's."""
    found = list(steps(state))
    blinds = [at for at, step in enumerate(found) if step.what in ("small", "big")]
    if len(blinds) == 2 and found[blinds[0]].what == "big":
        found[blinds[0]], found[blinds[1]] = found[blinds[1]], found[blinds[0]]
    return found


def phh(games, results=True):
    def one(played):
        more = {"finishing_stacks": played.state.stacks} if results else {}
        more["ante_trimming_status"] = True  # as played; pokerkit would leave it out
        history = pk.HandHistory.from_game_state(
            played.game, played.state, players=played.names, hand=played.number, **more
        )
        return f"[{played.number}]\n{history.dumps()}\n"

    return "\n".join(map(one, games))


def pokerstars(games, brand="PokerStars", tournament=False):
    return "".join("\n".join(_stars_lines(game, brand, tournament)) + "\n\n\n" for game in games)


def _stars_lines(played, brand, tournament):
    def money(chips):
        return str(chips * 10) if tournament else f"${chips / 100:.2f}"

    def shown(cards):
        return f"[{' '.join(map(repr, cards))}]"

    state, names, game = played.state, played.names, GAMES[played.variant][1]
    stakes = f"{money(2)}/{money(4)}" if played.variant[0] == "F" else f"{money(1)}/{money(2)}"
    about = f"Tournament #7, $1+$0 USD {game} - Level I" if tournament else f" {game}"
    zone = " ET" if brand == "PokerStars" else ""
    yield f"{brand} Hand #{played.number}: {about} ({stakes}) - {played.at:%Y/%m/%d %H:%M:%S}{zone}"
    is_stud = "Stud" in game or "Razz" in game
    yield "Table 'Home' 6-max" + f" Seat #{len(names)} is the button" * (not is_stud)
    for seat, (name, stack) in enumerate(zip(names, state.starting_stacks, strict=True), 1):
        yield f"Seat {seat}: {name} ({money(stack)} in chips)"
    left, held, board, high, pot = list(state.starting_stacks), {}, [], 0, 0
    street = 0
    for what, who, added, total, cards in in_order(state):
        name = None if who is None else names[who]
        if what == "deal":
            if not held:
                yield "*** 3rd STREET ***" if is_stud else "*** HOLE CARDS ***"
            held[who] = [*held.get(who, []), *cards]
            if is_stud and len(held[who]) > street + 3:
                street, high = street + 1, 0
                yield f"*** {street + 3}th STREET ***" if street < 4 else "*** RIVER ***"
            if name == HERO and len(held[who]) >= len(state.streets[0].hole_dealing_statuses):
                yield f"Dealt to {name} {shown(held[who])}"
        elif what == "board":
            earlier, board, high = f"{shown(board)} " * bool(board), [*board, *cards], 0
            yield f"*** {['FLOP', 'TURN', 'RIVER'][len(board) - 3]} *** {earlier}{shown(cards)}"
        elif what == "draw":
            held[who], high = [card for card in held[who] if card not in cards], 0
            yield f"{name}: discards {len(cards)} cards" if cards else f"{name}: stands pat"
        elif what == "return":
            yield f"Uncalled bet ({money(added)}) returned to {name}"
        elif what == "collect":
            pot += added
            yield f"{name} collected {money(added)} from pot"
        else:
            left[who] -= added
            words = {
                "ante": f"posts the ante {money(added)}",
                "small": f"posts small blind {money(added)}",
                "big": f"posts big blind {money(added)}",
                "straddle": f"straddle {money(total)}",
                "bring-in": f"brings in for {money(added)}",
                "raise": f"raises {money(total - high)} to {money(total)}",
                "show": f"shows {shown(cards)}",
                "muck": "mucks hand",
            }.get(what, f"{what}s" + f" {money(added)}" * bool(added))
            high = max(high, total)
            yield f"{name}: {words}{' and is all-in' * bool(added and not left[who])}"
    yield "*** SUMMARY ***"
    yield f"Total pot {money(pot)} | Rake {money(0)}"


def pokernow(games, old=False):
    rows = [
        (entry, f"{played.at.isoformat()}.000Z")
        for played in games
        for entry in _pokernow_entries(played, old)
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["entry", "at", "order"])
    writer.writerows((*row, order) for order, row in reversed(list(enumerate(rows))))
    return text.getvalue()


def _pokernow_entries(played, old):
    def shown(cards):
        return ", ".join(repr(card).translate(SYMBOLS).replace("T", "10") for card in cards)

    def money(chips):
        return str(chips) if old else f"{chips / 100:.2f}"

    state, board, own = played.state, [], []
    players = [f'"{name} {"#" if old else "@"} id-{name.lower()}"' for name in played.names]
    game = {
        "NT": "No Limit Texas Hold'em",
        "PO": "Pot Limit Omaha Hi",
        "FO/8": "Pot Limit Omaha Hi/Lo 8 or Better",
    }[played.variant]
    about = "" if old else f"(id: h{played.number})  ({game}) "
    yield f"-- starting hand #{played.number} {about}(dealer: {players[-1]}) --"
    stacks = [
        f"{f'#{seat} ' * (not old)}{player} ({money(stack)})"
        for seat, (player, stack) in enumerate(zip(players, state.starting_stacks, strict=True), 1)
    ]
    yield f"Player{'s' * old} stacks: {' | '.join(stacks)}"
    for what, who, added, total, cards in in_order(state):
        if what == "deal":
            own += cards * (played.names[who] == HERO)
            if played.names[who] == HERO and len(own) == len(
                state.streets[0].hole_dealing_statuses
            ):
                yield f"Your hand is {shown(own)}"
        elif what == "board":
            street = ["Flop", "Turn", "River"][len(board) and len(board) - 2]
            yield f"{street.lower() if old else street}: {shown(board)} [{shown(cards)}]"
            board += cards
        elif what == "return" and not old:
            yield f"Uncalled bet of {money(added)} returned to {players[who]}"
        elif what not in ("muck", "return"):
            words = {
                "ante": f"posts an ante of {money(added)}",
                "small": f"posts a small blind of {money(added)}",
                "big": f"posts a big blind of {money(added)}",
                "straddle": f"posts a straddle of {money(total)}",
                "call": f"calls {'with ' * old}{money(total)}",
                "bet": f"{'raises with' if old else 'bets'} {money(total)}",
                "raise": f"raises {'with' if old else 'to'} {money(total)}",
                "show": f"shows a {shown(cards)}.",
                "collect": f"gained {added}" if old else f"collected {money(added)} from pot",
            }.get(what, f"{what}s")
            yield f"{players[who]} {words}"
    yield f"-- ending hand #{played.number} --"
