"""Cash games of the hands of `no_limit.py`, as GGPoker exports them and as PokerNow logs them."""

import csv
import random
import re
from collections import Counter
from datetime import datetime, timedelta

from exports import HERO, NAMES, pokerstars_lines
from no_limit import Hand

BIG_BLIND = 50  # cents
SYMBOLS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10"})
POKERNOW_WORDS = {
    "small": "posts a small blind of {}",
    "big": "posts a big blind of {}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {}",
    "bet": "bets {}",
    "raise": "raises to {}",
}


def _dollars(cents):
    return f"{cents / 100:.2f}"


def write_ggpoker(folder, number, hands=500):
    """Fast fold: five new opponents for each hand, under made-up names. The newest is first."""
    rng, texts = random.Random(number), []
    start = datetime(2022, 1, 1, 12) + timedelta(days=number)
    for count in range(hands):
        names = [HERO, *(f"{rng.getrandbits(32):08x}" for _ in range(5))]
        rng.shuffle(names)
        hand = Hand(rng, [rng.randint(60 * BIG_BLIND, 250 * BIG_BLIND) for _ in names], BIG_BLIND)
        lines = pokerstars_lines(hand, [2, 3, 4, 5, 6, 1], names, lambda c: f"${_dollars(c)}")
        others = "".join(f"\nDealt to {name} " for name in names if name != HERO)
        texts.append(
            f"Poker Hand #RC{10**9 + number * hands + count}: Hold'em No Limit ($0.25/$0.5) - "
            f"{start + timedelta(seconds=15 * count):%Y/%m/%d %H:%M:%S}\n"
            f"Table 'RushAndCash{rng.randrange(10**7)}' 6-max Seat #1 is the button\n"
            + re.sub(r"(?<=HOLE CARDS \*\*\*)", others, "\n".join(map(str.rstrip, lines)))
        )
    (folder / f"GG{start:%Y%m%d} - RushAndCash.txt").write_text("\n\n\n".join(texts[::-1]) + "\n")


def write_pokernow(folder, number):
    """A night among six friends."""
    write_log(folder, number, 300)


def write_short_night(folder, number, guests=0):
    """Three hands and their ledger. The guests, such as Guest7, never come again."""
    start, nets = write_log(folder, number, 3, guests)
    times = [f"{(start + timedelta(minutes=n)).isoformat()}.000Z" for n in (-1, 5)]
    bought = 100 * BIG_BLIND
    rows = ["player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"]
    for player, net in nets.items():
        cells = [*player.strip('"').split(" @ "), *times, bought, bought + net, 0, net]
        rows.append(",".join(map(str, cells)))
    (folder / f"ledger_{number}.csv").write_text("\n".join(rows) + "\n")


def write_log(folder, number, hands, guests=0):
    """Six players buy in again when they are nearly out. Gives the start, and each one's net."""
    rng, rows, nets = random.Random(number), [], Counter()
    names = [f"Guest{number * guests + n}" for n in range(guests)] + rng.sample(NAMES, 6 - guests)
    seated = [f'"{name} @ {name.lower()}x7Yz9q"' for name in names]
    start = datetime(2022, 1, 1, 19) + timedelta(days=number)
    stacks, at = dict.fromkeys(seated, 0), start
    for count in range(hands):
        stacks = {p: s if s > 10 * BIG_BLIND else 100 * BIG_BLIND for p, s in stacks.items()}
        players = seated[count % 6 :] + seated[: count % 6]
        hand = Hand(rng, [stacks[player] for player in players], BIG_BLIND)
        seats = (
            f"#{n} {player} ({_dollars(stacks[player])})" for n, player in enumerate(seated, 1)
        )
        for entry in (
            f"-- starting hand #{count + 1} (id: {rng.getrandbits(48):012x})  "
            f"(No Limit Texas Hold'em) (dealer: {players[-1]}) --",
            f"Player stacks: {' | '.join(seats)}",
            f"Your hand is {_shown(hand.hole(players.index(seated[0])))}",
            *_entries(hand, players),
            f"-- ending hand #{count + 1} --",
        ):
            at += timedelta(milliseconds=rng.randint(1, 5000))
            order = (at - datetime(1970, 1, 1)) // timedelta(milliseconds=1) * 100
            rows.append((entry, at.isoformat(timespec="milliseconds") + "Z", order))
        for who, player in enumerate(players):
            stacks[player] = hand.left[who] + hand.won[who]
            nets[player] += stacks[player] - hand.stacks[who]
    with open(folder / f"poker_now_log_{number}.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    return start, nets


def _shown(cards):
    return ", ".join(cards).translate(SYMBOLS)


def _entries(hand, players):
    for what, who, added, total, _, is_all_in in hand.steps:
        if what == "deal" and who:
            board, old = hand.board(who), len(hand.board(who - 1))
            street = ("Flop", "Turn", "River")[who - 1]
            yield f"{street}: {_shown(board[:old])} [{_shown(board[old:])}]"
        elif what == "return":
            yield f"Uncalled bet of {_dollars(-added)} returned to {players[who]}"
        elif what != "deal":
            deed = POKERNOW_WORDS[what].format(_dollars(total))
            yield f"{players[who]} {deed}{' and go all in' * is_all_in}"
    for who in hand.live:
        if len(hand.live) > 1:
            yield f"{players[who]} shows a {_shown(hand.hole(who))}."
        if hand.won[who]:
            yield f"{players[who]} collected {_dollars(hand.won[who])} from pot"
