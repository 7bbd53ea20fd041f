"""A short made-up history, for tests that need one and do not care about its play."""


def stars(number=1, hero="Ann", cards="Ah Kh", stack=100, time="20:00:00 ET"):
    """Ann raises on the button, and wins 3 from the blinds."""
    return f"""\
PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2025/01/15 {time}
Table 'Home' 6-max Seat #1 is the button
Seat 1: Ann (${stack} in chips)
Seat 2: Bob ($100 in chips)
Seat 3: Cy ($100 in chips)
Bob: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Dealt to {hero} [{cards}]
Ann: raises $4 to $6
Bob: folds
Cy: folds
Uncalled bet ($4) returned to Ann
Ann collected $5 from pot
*** SUMMARY ***
Total pot $5 | Rake $0

"""


def phh(number=1, cards="AhKh", stack=100):
    """The same play, with no date."""
    return f"""\
[{number}]
variant = 'NT'
blinds_or_straddles = [1, 2, 0]
starting_stacks = [100, 100, {stack}]
players = ['Bob', 'Cy', 'Ann']
actions = ['d dh p1 ????', 'd dh p2 ????', 'd dh p3 {cards}', 'p3 cbr 6', 'p1 f', 'p2 f']

"""
