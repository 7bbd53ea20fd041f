"""Solvers as people write them, each with one bug to switch on. They share no code with ours."""

from collections import Counter

CAMEL_MISTAKES = [
    "sorted-cards",
    "groups-first",
    "ascii-order",
    "reversed",
    "zero-based",
    "overflow-32",
]
JOKER_MISTAKES = [
    "joker-keeps-jack-strength",
    "joker-not-wild",
    "joker-substituted-in-tiebreak",
    "joker-counted-as-commonest",
    "two-pair-plus-joker",
    "five-jokers",
]
POKER_MISTAKES = [
    "no-wheel",
    "kickers-ignored",
    "high-card-before-group",
    "splits-counted-as-wins",
    "other-player",
]


def camel_key(hand, jokers, bug):
    order = "J23456789TQKA" if jokers and bug != "joker-keeps-jack-strength" else "23456789TJQKA"
    played = hand
    if jokers and bug != "joker-not-wild":
        others = hand if bug == "joker-counted-as-commonest" else hand.replace("J", "")
        played = hand.replace("J", Counter(others or "A").most_common(1)[0][0])
    shape = sorted(Counter(played).values(), reverse=True)
    if bug == "two-pair-plus-joker" and shape == [3, 2] and "J" in hand:
        shape = [3, 1, 1]
    if bug == "five-jokers" and hand == "JJJJJ":
        shape = [1] * 5
    if bug == "groups-first":
        return shape, sorted(map(order.index, hand), key=lambda v: (-hand.count(order[v]), -v))
    if bug == "ascii-order":
        return shape, hand
    values = [order.index(c) for c in (played if bug == "joker-substituted-in-tiebreak" else hand)]
    return shape, sorted(values, reverse=True) if bug == "sorted-cards" else values


def camel_order(text, jokers=False, bug=None):
    jokers ^= bug == "other-part"
    rows = [line.split() for line in text.splitlines()]
    return sorted(rows, key=lambda row: camel_key(row[0], jokers, bug), reverse=bug == "reversed")


def camel_total(text, jokers=False, bug=None):
    ranked = enumerate(camel_order(text, jokers, bug), bug != "zero-based")
    total = sum(rank * int(bid) for rank, (_, bid) in ranked)
    return (total + 2**31) % 2**32 - 2**31 if bug == "overflow-32" else total


def poker_key(cards, bug):
    counts = Counter("23456789TJQKA".index(rank) + 2 for rank, _ in cards)
    shape, values = zip(*sorted(((n, v) for v, n in counts.items()), reverse=True), strict=True)
    if values == (14, 5, 4, 3, 2) and bug != "no-wheel":
        values = (5, 4, 3, 2, 1)
    straight = len(values) == 5 and values[0] - values[4] == 4
    flush = len({suit for _, suit in cards}) == 1
    if straight or flush:
        shape = (5,) if straight and flush else (3, 1, 3) if flush else (3, 1, 2)
    if bug == "kickers-ignored":
        values = [value for value in values if counts[value] > 1] or values[:1]
    if bug == "high-card-before-group" and not straight:
        values = sorted(counts.elements(), reverse=True)
    return shape, values


def poker_wins(text, bug=None):
    wins = 0
    for cards in map(str.split, text.splitlines()):
        one, two = poker_key(cards[:5], bug), poker_key(cards[5:], bug)
        if bug == "other-player":
            one, two = two, one
        wins += one >= two if bug == "splits-counted-as-wins" else one > two
    return wins
