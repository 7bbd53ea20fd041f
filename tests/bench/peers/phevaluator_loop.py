"""Each player's wins, by phevaluator's C functions. Nothing is checked or stored."""

import sys

from phevaluator._pheval import evaluate_5cards, evaluate_7cards

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
ID = {card: index for index, card in enumerate(CARDS)} | {"Board:": 0, "P1:": 0, "P2:": 0}


def poker(file):
    first = second = 0
    for line in file:
        a, b, c, d, e, f, g, h, i, j = map(ID.__getitem__, line.split())
        one, two = evaluate_5cards(a, b, c, d, e), evaluate_5cards(f, g, h, i, j)
        first += one < two
        second += two < one
    return first, second


def holdem(file):
    first = second = 0
    for line in file:
        _, a, b, c, d, e, _, f, g, _, h, i = map(ID.__getitem__, line.split())
        one, two = evaluate_7cards(a, b, c, d, e, f, g), evaluate_7cards(a, b, c, d, e, h, i)
        first += one < two
        second += two < one
    return first, second


with open(sys.argv[2]) as file:
    print(*{"poker": poker, "holdem": holdem}[sys.argv[1]](file))
