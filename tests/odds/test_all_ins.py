from itertools import permutations

import pytest

from pipeline.cards import CODES
from pipeline.odds import AllIn, Deal, equities, expected_winnings
from pipeline.rules import builtin
from tests.helpers import pack


def shares(hands, board, dead=()):
    *hands, board, dead = (bytes(CODES[card] for card in cards) for cards in (*hands, board, dead))
    return [row.equity for row in equities(Deal(builtin("holdem"), tuple(hands), board, dead))]


@pytest.mark.parametrize("board", [[], ["9S", "TS", "2D"], ["9S", "TS", "2D", "KH"]])
def test_each_player_expects_the_same_of_each_pot_wherever_they_sit(board):
    hands, last_pots = [["AS", "KS"], ["QH", "QD"], ["AD", "KC"]], [1, 2, 2]
    main, side = shares(hands, board), [0, *shares(hands[1:], board, dead=hands[0])]
    for order in permutations(range(3)):
        cards, in_order = [pack(hands[who]) for who in order], [last_pots[who] for who in order]
        spot = AllIn("holdem", pack(board), cards, in_order, [30, 40])
        due = [30 * main[who] + 40 * side[who] for who in order]
        assert expected_winnings([spot]) == [pytest.approx(due)]
