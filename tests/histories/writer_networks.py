"""Write the games of `games.py` as iPoker, Winning, partypoker and PokerNow's JSON would.

A chip is a cent.
"""

import json
from collections import Counter
from datetime import UTC

from tests.histories.writers import HERO, in_order

STREETS = {3: "Flop", 4: "Turn", 5: "River"}


def _dollars(chips):
    return f"${chips / 100:.2f}"


def _euros(chips):
    return f"€{chips / 100:.2f}".replace(".", ",")


def _seats(played):
    return enumerate(zip(played.names, played.state.starting_stacks, strict=True), 1)


def _sums(steps, *kinds):
    sums = Counter()
    for step in steps:
        if step.what in kinds:
            sums[step.who] += step.added
    return sums


def _dealt(steps, who):
    return [repr(card) for step in steps if step[:2] == ("deal", who) for card in step.cards]


def ipoker(games, old=False):
    """An old client counts an uncalled bet in what its player wins."""
    return "".join("\n".join(_ipoker_lines(game, old)) + "\n" for game in games)


def _ipoker_lines(played, old):
    def faces(cards):
        return " ".join(card[1].upper() + card[0].replace("T", "10") for card in cards)

    game = {"NT": "Holdem NL", "PO": "Omaha PL", "FO/8": "Omaha HiLow L"}[played.variant]
    steps, names = in_order(played.state), played.names
    wins = _sums(steps, "collect", "return" if old else "")
    yield '<session sessioncode="1"><general>'
    yield "" if old else "<client_version>25.1.1.1</client_version>"
    yield f"<mode>real</mode><gametype>{game} €0,01/€0,02</gametype>"
    yield f"<tablename>Home, 123456</tablename><nickname>{HERO}</nickname></general>"
    yield f'<game gamecode="{played.number}"><general><startdate>{played.at}</startdate><players>'
    for seat, (name, stack) in _seats(played):
        yield (
            f'<player seat="{seat}" name="{name}" chips="{_euros(stack)}" '
            f'win="{_euros(wins[seat - 1])}" dealer="{int(seat == len(names))}"/>'
        )
    yield '</players></general><round no="1">'
    for who, name in enumerate(names):
        cards = _dealt(steps, who)
        is_known = name == HERO or any(step[:2] == ("show", who) for step in steps)
        shown = faces(cards) if is_known else " ".join("X" * len(cards))
        yield f'<cards type="Pocket" player="{name}">{shown}</cards>'
    codes = {"fold": 0, "small": 1, "big": 2, "call": 3, "check": 4, "bet": 5, "ante": 15}
    codes |= {"raise": 23, "straddle": 23}
    board, actions = 0, []
    for number, (what, who, added, total, cards) in enumerate(steps, 1):
        if what == "board":
            board += len(cards)
            yield from reversed(actions)  # Only `no` gives their order.
            actions = []
            yield f'</round><round no="{board - 1}">'
            yield f'<cards type="{STREETS[board]}">{faces(map(repr, cards))}</cards>'
        elif what in codes:
            chips = _euros(total if codes[what] == 23 else added)
            actions.append(
                f'<action no="{number}" player="{names[who]}" type="{codes[what]}" sum="{chips}"/>'
            )
    yield from reversed(actions)
    yield "</round></game></session>"


def winning(games):
    return "".join("\n".join(_winning_lines(game)) + "\n\n" for game in games)


def _winning_lines(played):
    game = {"NT": "Holdem(No Limit)", "PO": "Omaha(Pot Limit)", "FO/8": "Omaha H/L(Fixed Limit)"}
    steps, names, board = in_order(played.state), played.names, []
    when = f"{played.at:%Y/%m/%d %H:%M:%S} UTC"
    yield f"Hand #{played.number} - {game[played.variant]} - $0.01/$0.02 - {when}"
    yield f"Home 6-max Seat #{len(names)} is the button"
    for seat, (name, stack) in _seats(played):
        yield f"Seat {seat}: {name} ({_dollars(stack)})"
    if HERO in names:
        yield f"Dealt to {HERO} [{' '.join(_dealt(steps, names.index(HERO)))}]"
    for what, who, added, total, cards in steps:
        shown, chips = " ".join(map(repr, cards)), _dollars(added)
        if what == "board":
            earlier, board = f"[{' '.join(board)}] " * bool(board), [*board, *shown.split()]
            yield f"*** {STREETS[len(board)].upper()} *** {earlier}[{shown}]"
        elif what == "return":
            yield f"Uncalled bet ({chips}) returned to {names[who]}"
        elif what not in ("deal", "collect"):
            words = {
                "ante": f"posts ante {chips}",
                "small": f"posts the small blind {chips}",
                "big": f"posts the big blind {chips}",
                "raise": f"raises {chips} to {_dollars(total)}",
                "show": f"shows [{shown}]",
                "muck": "mucks hand",
            }.get(what, f"{what}s" + f" {chips}" * bool(added))
            yield f"{names[who]} {words}"
    wins = _sums(steps, "collect")
    yield "*** SUMMARY ***"
    yield f"Total pot {_dollars(wins.total())}"
    for who, chips in wins.items():
        yield f"Seat {who + 1}: {names[who]} did not show and won {_dollars(chips)}"


def partypoker(games, old=False):
    return "".join("\n".join(_party_lines(game, old)) + "\n\n" for game in games)


def _party_lines(played, old):
    def paid(chips):
        return f"[{_dollars(chips)} USD]" if old else f"({_dollars(chips)})"

    game = {"NT": "NL Texas Hold'em", "PO": "PL Omaha", "FO/8": "FL Omaha Hi-Lo"}[played.variant]
    steps, names, board = in_order(played.state), played.names, 0
    yield f"***** Hand History {'for' if old else 'For'} Game {played.number} *****"
    yield f"0.01/0.02 {game} - {played.at:%a %b %d %H:%M:%S} EST {played.at:%Y}"
    yield f"Table Home (Real Money) -- Seat {len(names)} is the button"
    yield f"Total number of players : {len(names)}/9"
    for seat, (name, stack) in reversed(list(_seats(played))):
        yield f"Seat {seat}: {name} ({_dollars(stack)})"
    if HERO in names:
        yield f"Dealt to {HERO} [ {', '.join(_dealt(steps, names.index(HERO)))} ]"
    shown = {}
    for what, who, added, total, cards in steps:
        listed = f"[ {', '.join(map(repr, cards))} ]"
        if what == "board":
            board += len(cards)
            yield f"** Dealing {STREETS[board]} ** {listed}"
        elif what == "show":
            shown[who] = listed
        elif what == "raise" and not old:
            yield f"{names[who]} raises {_dollars(added)} to {_dollars(total)}"
        elif what not in ("deal", "collect", "return", "muck"):
            posts = {"ante": "ante", "small": "small blind", "big": "big blind"}
            posts["straddle"] = posts["big"]
            words = f"posts {posts[what]}" if what in posts else f"{what}s"
            yield f"{names[who]} {words}" + f" {paid(added)}" * bool(added)
    wins = _sums(steps, "collect", "return")
    if old:
        yield from (f"{names[who]} shows {cards}a hand." for who, cards in shown.items())
        yield from (f"{names[who]} wins {_dollars(won)} USD" for who, won in wins.items())
        return
    yield "** Summary **"
    yield f"Main Pot: {_dollars(_sums(steps, 'collect').total())} Rake: $0"
    for who, name in enumerate(names):
        result = f"bet $1, collected {_dollars(wins[who])}, net +$1" if wins[who] else "lost $1"
        yield f"{name} balance $1, {result}{shown.get(who, '')}"


def pokernow_json(games):
    hands = [_json_hand(game) for game in games]
    return json.dumps({"playerId": f"id-{HERO.lower()}", "gameId": "g", "hands": hands}, indent=1)


def _json_hand(played):
    codes = {"check": 0, "ante": 1, "big": 2, "small": 3, "straddle": 6, "call": 7, "bet": 8}
    codes |= {"raise": 8, "collect": 10, "fold": 11, "show": 12, "return": 16}
    steps, events, board = in_order(played.state), [], 0
    for what, who, added, total, cards in steps:
        event = {"cards": list(map(repr, cards))} if cards else {}
        if what == "board":
            board += len(cards)
            events.append({"type": 9, "turn": board - 2, "run": 1, **event})
        elif what in codes:
            events.append({"type": codes[what], "seat": who + 1, "value": total or added, **event})
    return {
        "id": f"h{played.number}",
        "number": str(played.number),
        "gameType": {"NT": "th", "PO": "plo"}[played.variant],
        "cents": True,
        "bigBlind": 2,
        "ante": max(_sums(steps, "ante").values(), default=None),
        "straddleSeat": next((step.who + 1 for step in steps if step.what == "straddle"), None),
        "dealerSeat": len(played.names),
        "startedAt": int(played.at.replace(tzinfo=UTC).timestamp() * 1000),
        "players": [
            {"id": f"id-{name.lower()}", "seat": seat, "name": name, "stack": stack}
            | ({"hand": _dealt(steps, seat - 1)} if name == HERO else {})
            for seat, (name, stack) in _seats(played)
        ],
        "events": [{"payload": event} for event in [*events, {"type": 15}]],
    }
