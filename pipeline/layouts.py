"""How things are packed into integers. The schema's macros are made from these same numbers.

strength  level, then 4 bits that count the pairs, then 4 bits for each card of the tie-break
plays     a bit for each card that plays: the player's own from bit 0, the board's from bit 8
score     strength, then plays
seat key  line, then 8 bits for the number of players in the deal, then 8 for the seat
money     a whole number of ten-thousandths

Every column costs about as much to load, whatever it holds, so large tables pack theirs.
`cards.py` has the codes of cards and hands.
"""

LEVEL_SHIFT, PAIRS_SHIFT = 24, 20
BOARD_SHIFT = 8
PLAYS_BITS = 16
MONEY_PLACES = 4
LINE_SHIFT, PLAYERS_SHIFT = 16, 8

# These are stored by their position, so a new one goes last.
ACTIONS = (
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "return",
    "draw",
    "ante",
    "small blind",
    "big blind",
    "straddle",
    "bring-in",
)
STREETS = (
    "preflop",
    "flop",
    "turn",
    "river",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "first draw",
    "second draw",
    "third draw",
)
