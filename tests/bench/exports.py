"""Folders of the hands of `no_limit.py`, as PokerStars exports them and as PHH."""

import random
import string
from datetime import datetime, timedelta

from no_limit import Hand

HERO = "Hero"
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
STREETS = ("HOLE CARDS", "FLOP", "TURN", "RIVER")
FOLDED = ("before Flop", "on the Flop", "on the Turn", "on the River")
LEVELS = {"I": 20, "II": 30, "III": 50, "IV": 100, "V": 150, "VI": 200, "VII": 300}
WORDS = {
    "ante": "posts the ante {added}",
    "small": "posts small blind {added}",
    "big": "posts big blind {added}",
    "fold": "folds ",
    "check": "checks ",
    "call": "calls {added}",
    "bet": "bets {added}",
    "raise": "raises {by} to {total}",
}


def write_tournament(folder, number, hands=100):
    """One table. Stacks carry over, and a player who is nearly out gives way to a new one."""
    rng, seats, texts = random.Random(number), {}, []
    start = datetime(2020, 1, 1, 12) + timedelta(hours=3 * number)
    for count in range(hands):
        level, big_blind = list(LEVELS.items())[count * len(LEVELS) // hands]
        size = 9 - count % 5
        seats = {seat: held for seat, held in seats.items() if held[1] > 2 * big_blind}
        for seat in range(1, size + 1):
            name = "".join(rng.choices(string.ascii_letters + string.digits, k=rng.randint(6, 12)))
            seats.setdefault(seat, (name if seat > 1 else HERO, rng.randint(15 * big_blind, 6000)))
        order = [(count + at) % size + 1 for at in range(size)]
        hand = Hand(rng, [seats[seat][1] for seat in order], big_blind, big_blind // 150 * 15)
        at = start + timedelta(seconds=50 * count)
        texts.append(
            f"PokerStars Hand #{10**11 + number * hands + count}: Tournament #{10**9 + number}, "
            f"$4.60+$0.40 USD Hold'em No Limit - Level {level} ({big_blind // 2}/{big_blind}) - "
            f"{at + timedelta(hours=6):%Y/%m/%d %H:%M:%S} CET [{at:%Y/%m/%d %H:%M:%S} ET]\n"
            f"Table '{10**9 + number} 1' 9-max Seat #{order[-1]} is the button\n"
            + "\n".join(pokerstars_lines(hand, order, [seats[seat][0] for seat in order]))
        )
        for who, seat in enumerate(order):
            seats[seat] = seats[seat][0], hand.left[who] + hand.won[who]
    path = folder / f"HH{start:%Y%m%d} T{10**9 + number} No Limit Hold'em.txt"
    path.write_text("\n\n\n\n".join(texts) + "\n\n\n", "utf-8-sig", newline="\r\n")


def pokerstars_lines(hand, seats, names, money=str):
    def shown(cards):
        return f"[{' '.join(cards)}]"

    by_seat = sorted(hand.players, key=seats.__getitem__)
    for who in by_seat:
        yield f"Seat {seats[who]}: {names[who]} ({money(hand.stacks[who])} in chips) "
    for what, who, added, total, faced, is_all_in in hand.steps:
        if what == "deal":
            board, old = hand.board(who), len(hand.board(who - 1)) if who else 0
            parts = [shown(part) for part in (board[:old], board[old:]) if part]
            yield " ".join([f"*** {STREETS[who]} ***", *parts])
            if not who:
                yield f"Dealt to {HERO} {shown(hand.hole(names.index(HERO)))}"
        elif what == "return":
            yield f"Uncalled bet ({money(-added)}) returned to {names[who]}"
        else:
            sums = {"added": money(added), "by": money(total - faced), "total": money(total)}
            words = WORDS[what].format_map(sums)
            yield f"{names[who]}: {words}{' and is all-in' * is_all_in}"
    live = hand.live
    if len(live) > 1:
        yield "*** SHOW DOWN ***"
        yield from (f"{names[who]}: shows {shown(hand.hole(who))} (a hand)" for who in live)
    yield from (f"{names[w]} collected {money(hand.won[w])} from pot" for w in live if hand.won[w])
    if len(live) == 1:
        yield f"{names[live[0]]}: doesn't show hand "
    yield f"*** SUMMARY ***\nTotal pot {money(sum(hand.won))} | Rake {money(0)} "
    if hand.street:
        yield f"Board {shown(hand.board(hand.street))}"
    for who in by_seat:
        place = {0: " (small blind)", 1: " (big blind)", len(names) - 1: " (button)"}.get(who, "")
        if who in hand.folded:
            outcome = f"folded {FOLDED[hand.folded[who]]}"
        elif len(live) == 1:
            outcome = f"collected ({money(hand.won[who])})"
        else:
            result = f"won ({money(hand.won[who])})" if hand.won[who] else "lost"
            outcome = f"showed {shown(hand.hole(who))} and {result} with a hand"
        yield f"Seat {seats[who]}: {names[who]}{place} {outcome}"


def write_phh(folder, number):
    """One hand between six players, who start with a hundred big blinds each."""
    rng = random.Random(number)
    hand, actions = Hand(rng, [10_000] * 6, 100), []
    for what, who, _, total, _, _ in hand.steps:
        if what == "deal" and who:
            actions.append(f"d db {''.join(hand.board(who)[len(hand.board(who - 1)) :])}")
        elif what == "deal":
            actions += [f"d dh p{w + 1} {''.join(hand.hole(w))}" for w in hand.players]
        elif what in ("fold", "check", "call", "bet", "raise"):
            verb = {"fold": "f", "check": "cc", "call": "cc"}.get(what, f"cbr {total}")
            actions.append(f"p{who + 1} {verb}")
    if len(hand.live) > 1:  # they show as soon as the betting is over
        last = max(at for at, action in enumerate(actions) if action[0] == "p") + 1
        actions[last:last] = [f"p{w + 1} sm {''.join(hand.hole(w))}" for w in hand.live]
    keys = {
        "variant": "NT",
        "antes": [0] * 6,
        "blinds_or_straddles": [50, 100, 0, 0, 0, 0],
        "min_bet": 100,
        "starting_stacks": hand.stacks,
        "actions": actions,
        "hand": number,
        "players": rng.sample(NAMES, 6),
        "finishing_stacks": [left + won for left, won in zip(hand.left, hand.won, strict=True)],
    }
    (folder / f"{number // 100}").mkdir(exist_ok=True)
    text = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    (folder / f"{number // 100}/{number % 100}.phh").write_text(text)
