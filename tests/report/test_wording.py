"""Summaries claim no more than is known."""

import pytest

from pipeline.report.text import estimate
from tests.helpers import make_database, write


@pytest.mark.parametrize(
    ("share", "said"),
    [(0.26412, "26.4%"), (0.00504, "0.5%"), (0.000765, "0.08%"), (5e-5, "<0.01%"), (0, "<0.002%")],
)
def test_an_estimate_has_only_the_digits_that_its_sample_supports(share, said):
    assert estimate(share) == said


def test_rules_rounds_estimates_and_their_inverses(cli):
    (row,) = [line for line in cli("rules", "omaha")[1].splitlines() if "straight flush" in line]
    assert row.split()[2:] == ["0.08%", "1300"]


def test_a_files_line_has_both_of_two_players_and_the_best_of_more(cli):
    best, middle, worst = "AH AD 3C 4D 5S", "KC QD 9H 7C 8C", "2C 3D 9S 7D 8D"
    for number in range(30):
        write(f"in/{number}.txt", f"{middle} {best}\n")
    write("in/three.txt", f"{worst} {middle} {best}\n")
    write("in/tie.txt", f"{worst} {middle} {best}\n{best} {middle} {worst}\n")
    make_database()
    lines = cli("run", "in").out.splitlines()
    assert "in/0.txt  Player 1 wins 0, Player 2 wins 1" in lines
    assert "in/three.txt  Player 3 wins 1" in lines
    assert "in/tie.txt  2 players tie on 1 win" in lines
