"""Both Camel Cards totals the usual way: count, key, sort."""

import sys
from collections import Counter


def total(rows, order, wild):
    as_letters = str.maketrans(order, "abcdefghijklm")

    def key(row):
        hand = row[0]
        counts = Counter(hand)
        jokers = counts.pop(wild, 0)
        groups = sorted(counts.values(), reverse=True) or [0]
        groups[0] += jokers
        return *groups, hand.translate(as_letters)

    return sum(rank * bid for rank, (_, bid) in enumerate(sorted(rows, key=key), 1))


with open(sys.argv[1]) as file:
    hands = [(hand, int(bid)) for hand, bid in map(str.split, file)]
print(total(hands, "23456789TJQKA", None), total(hands, "J23456789TQKA", "J"))
