"""One history, told as a player would paste it to a friend."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import groupby

from pipeline.report.played import BOARD_SIZES, STUD_SIZES, Action, Cards, Played, read_played
from pipeline.report.text import harmless, width
from pipeline.store.sql import Connection
from pipeline.words import listed

COLUMNS = 80
NAME_COLUMNS = 24  # a longer name pushes its own row along
WORDS = re.compile(r" +|[^ ]{1,36}")  # even in wide letters, a piece fits on a line
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
GAMES = {"holdem": "hold'em", "poker": "five-card draw", "short-deck": "short deck"}
VERBS = {"check": "checks", "call": "calls {}", "bet": "bets {}", "bring-in": "brings in for {}"}
VERDICTS = {
    "agrees": "The payout agrees with the cards.",
    "differs": "The payout differs from what the cards give.",
    "unchecked": "The payout is unchecked: cards or the result are missing from the history.",
}


class Card(str):
    """A piece of a line that is a card, such as `Ah`, and so is styled."""


Line = list[str]
Dress = Callable[[str], str]


def story(
    db: Connection,
    file_id: int,
    line: int,
    card: Dress = str,
    text: Dress = str,
    hole_cards: bool = True,
    ids: bool = True,
) -> list[str]:
    """Return the lines of a loaded history. `card` dresses each card, and `text` all the rest.

    Without `hole_cards` it has no player's cards, nor the holdings and equities that they give.
    Without `ids` it names neither the hand, nor its table or tournament.
    """
    hand = read_played(db, file_id, line, hole_cards)
    if not ids:
        hand.facts |= dict.fromkeys(("hand_id", "table_name", "tournament"))
    lines = [*_heading(hand), [], *_seats(hand), *_streets(hand), [], *_result(hand)]
    return [
        "".join(card(piece) if isinstance(piece, Card) else text(piece) for piece in part)
        for whole in lines
        for part in _fitted(whole)
    ]


def _fitted(line: Line) -> Iterator[Line]:
    """Wrap a line at COLUMNS, and indent what runs over."""
    part: Line = []
    gap = ""
    for piece in line:
        for word in [piece] if isinstance(piece, Card) else WORDS.findall(piece):
            if word.startswith(" "):
                gap += word
                continue
            if width("".join([*part, gap, word])) > COLUMNS:
                yield part
                part, gap = [], "    "
            part, gap = [*part, gap, word], ""
    yield part


def _money(hand: Played, amount: Decimal, signed: bool = False) -> str:
    digits = f"{abs(amount).normalize():,f}"
    if hand.facts["currency"] != "chips" and re.search(r"\.\d$", digits):
        digits += "0"  # fifty cents is 0.50
    sign = ""
    if amount < 0:
        sign = "-"
    elif signed and amount > 0:
        sign = "+"
    return sign + SYMBOLS.get(hand.facts["currency"], "") + digits


def _cards(cards: Cards) -> Line:
    return [piece for card in cards for piece in (Card(card.capitalize()), " ")]


def _padded(text: str, among: list[str]) -> str:
    """Pad a cell to the widest of its column. An empty column takes no room."""
    most = min(max(map(width, among)), NAME_COLUMNS)
    return text + " " * (most - width(text)) + "  " if most else ""


def _name(hand: Played, seat: int) -> str:
    return _padded(hand.players[seat].name, [each.name for each in hand.players.values()])


def _heading(hand: Played) -> Iterator[Line]:
    facts = hand.facts
    title = [facts["site"] or "Hand", facts["hand_id"] and f"#{facts['hand_id']}"]
    name = re.sub(r"omaha-(\d)", r"\1-card omaha", hand.rules.name).replace("omaha", "Omaha")
    game = [facts["betting"], GAMES.get(name, name.replace("-hi-lo", " hi-lo"))]
    about = [" ".join(filter(None, game))]
    if big := facts["big_blind"]:
        posts = [act for act in hand.actions if act.action == "small blind" and not act.all_in]
        small = f"blinds {_money(hand, posts[0].amount)}/" if posts else "big blind "
        about.append(small + _money(hand, big))
    if facts["is_play_money"]:
        about.append("play money")
    elif facts["currency"] not in (None, "chips", *SYMBOLS):
        about.append(f"in {facts['currency']}")
    yield [harmless(f"{' '.join(filter(None, title))}: {', '.join(about)}")]
    time = facts["played_at"]
    where = [
        time and f"{time:%Y-%m-%d %H:%M}" + (" UTC" if facts["is_utc"] else ""),
        facts["tournament"] and f"tournament {facts['tournament']}",
        facts["table_name"] and f"table {facts['table_name']}",
    ]
    if any(where):
        yield [harmless(", ".join(filter(None, where)))]


def _seats(hand: Played) -> Iterator[Line]:
    players = hand.players.values()
    positions = [each.position or "" for each in players]
    stacks = ["" if each.stack is None else _money(hand, each.stack) for each in players]
    for (seat, player), position, stack in zip(
        hand.players.items(), positions, stacks, strict=True
    ):
        row = ["  ", _padded(position, positions), _name(hand, seat)]
        row += [stack.rjust(max(map(len, stacks))), "  " if any(stacks) else ""]
        yield [*row, *_cards(player.cards), "(hero)" if player.is_hero else ""]


def _streets(hand: Played) -> Iterator[Line]:
    if hand.rules.shape.board:
        yield from _board_streets(hand)
        return
    streets = list(dict.fromkeys(act.street for act in hand.actions))
    if hand.is_stud and len(hand.live()) > 1:
        streets = list(STUD_SIZES)
    for street in streets:
        title = f"{street.capitalize()} street" if hand.is_stud else street.capitalize()
        first = "Third street" if hand.is_stud else "Before the draw"
        yield from _title(hand, street, first if street == "preflop" else title)
        if hand.is_stud:
            yield from _hands(hand, hand.live(street), size=STUD_SIZES[street])
        yield from _actions(hand, street)
    # Only the cards that a player ended with are stored.
    if not hand.is_stud and (last := list(_hands(hand, hand.live()))):
        yield from [[], ["Final hands"], *last]


def _board_streets(hand: Played) -> Iterator[Line]:
    """Tell each street. Several boards go side by side while there is betting, then in turn."""
    streets = [street for street, size in BOARD_SIZES.items() if size <= len(hand.boards[0])]
    acted = max((BOARD_SIZES[act.street] for act in hand.actions), default=0)
    shown: set[Cards] = set()

    def dealt(street: str, whole: Cards) -> Iterator[Line]:
        board = whole[: BOARD_SIZES[street]]
        if board in shown:
            return
        shown.add(board)
        is_shared = all(each[: len(board)] == board for each in hand.boards)
        which = "" if is_shared else f", board {hand.boards.index(whole) + 1}"
        yield from _title(hand, street, street.capitalize() + which, board)
        if board:
            is_run_out = is_shared and len(board) > BOARD_SIZES[hand.last_street]
            equities = hand.equities(board) if is_run_out else {}
            yield from _hands(hand, hand.live(street), board, equities)

    for street, size in BOARD_SIZES.items():
        if size > acted:
            break
        for whole in hand.boards:
            # The cards of a street may be hidden, although its betting is not.
            yield from dealt(street, whole) if street in streets else _title(hand, street)
        yield from _actions(hand, street)
        if street == hand.last_street and (equities := hand.equities(hand.boards[0][:size])):
            shares = [f"{hand.players[seat].name} {share:.1%}" for seat, share in equities.items()]
            of_what = " in the main pot" if hand.has_side_pots else ""
            yield [f"  All-in equity{of_what}: {', '.join(shares)}"]
    for whole in hand.boards:
        for street in streets:
            yield from dealt(street, whole)


def _title(hand: Played, street: str, title: str = "", board: Cards = ()) -> Iterator[Line]:
    pot = hand.pot_before(street)
    yield []
    line = [title or street.capitalize(), ": " if board else " ", *_cards(board)]
    yield [*line, f"(pot {_money(hand, pot)})" if pot else ""]


def _hands(
    hand: Played,
    seats: list[int],
    board: Cards = (),
    equities: dict[int, float] | None = None,
    size: int | None = None,
) -> Iterator[Line]:
    for seat in seats:
        cards = hand.players[seat].cards[:size]
        if cards and len(cards) >= (size or 0):
            equity = f"{equities[seat]:6.1%}  " if equities else ""
            yield [
                "  ",
                _name(hand, seat),
                *_cards(cards),
                " ",
                equity,
                hand.describe(cards, board),
            ]


def _actions(hand: Played, street: str) -> Iterator[Line]:
    """Tell a street's actions. Folds in a row share a line, as do equal antes.

    Draws are left out, because the number of cards that were drawn is not stored.
    """
    actions = [act for act in hand.actions if act.street == street and act.action != "draw"]
    alike = groupby(actions, lambda act: (act.action, act.amount, act.all_in))
    for (action, amount, all_in), run in alike:
        acts = list(run)
        names = [hand.players[act.seat].name for act in acts]
        if len(acts) > 1 and action == "fold":
            yield [f"  {', '.join(names[:-1])} and {names[-1]} fold"]
        elif len(acts) > 1 and action == "ante" and not all_in:
            who = "All" if len(acts) == len(hand.players) else listed(names)
            yield [f"  {who} ante {_money(hand, amount)}"]
        else:
            for name, act in zip(names, acts, strict=True):
                yield [f"  {name} {_verb(hand, act)}", " and is all in" if all_in else ""]


def _verb(hand: Played, act: Action) -> str:
    amount = _money(hand, abs(act.amount))
    match act.action:
        case "fold":
            return "folds"
        case "raise":
            return f"raises to {_money(hand, act.total)}"
        case "straddle":
            return f"straddles to {_money(hand, act.total)}"
        case "return":
            return f"takes back {amount}, uncalled"
        case "ante":
            return f"antes {amount}"
        case "small blind" | "big blind":
            return f"posts {'a dead blind' if act.is_dead else 'the ' + act.action}, {amount}"
    return VERBS[act.action].format(amount)


def _result(hand: Played) -> Iterator[Line]:
    yield from _pots(hand)
    yield from _nets(hand)
    yield from [[], [VERDICTS[hand.facts["verdict"]]]]


def _pots(hand: Played) -> Iterator[Line]:
    """Tell the size of the pot, and who wins each part of it."""
    facts = hand.facts
    rake = facts["rake"] or 0
    sums = [f"Pot {_money(hand, facts['pot'])}"]
    if facts["added"]:
        sums.append(f"{_money(hand, facts['added'])} of it from the site")
    if rake:
        sums.append(f"rake {_money(hand, facts['rake'])}")
    yield [", ".join(sums)]
    wins = "should win" if facts["verdict"] == "differs" else "wins"
    for pot in hand.pots:
        which = []
        if hand.has_side_pots:
            which.append("main pot" if pot["pot"] == 1 else f"side pot {pot['pot'] - 1}")
        if any(each["run"] > 1 for each in hand.pots):
            which.append(f"board {pot['run']}")
        if pot["half"] != "whole":
            which.append(pot["half"])
        if len(hand.pots) == 1:
            amount = _money(hand, pot["amount"] - rake)
        else:  # histories do not say which pot the rake came from
            amount = _money(hand, pot["amount"]) + (" before rake" if rake else "")
        line = f"  {hand.players[pot['seat']].name} {wins} {amount}"
        yield [line, f" ({', '.join(which)})" if which else ""]


def _nets(hand: Played) -> Iterator[Line]:
    nets = {seat: each for seat, each in hand.players.items() if each.net or each.expected_net}
    if nets:
        yield from [[], ["Net"]]
    amounts = [_money(hand, each.net or Decimal(), signed=True) for each in nets.values()]
    for (seat, player), net in zip(nets.items(), amounts, strict=True):
        row = ["  ", _name(hand, seat), net.rjust(max(map(len, amounts)))]
        if player.expected_net is not None:
            row.append(f"  (expected {_money(hand, round(player.expected_net, 2), signed=True)})")
        yield row
