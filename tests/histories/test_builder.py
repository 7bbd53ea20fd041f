"""What every site shares: amounts, cards, and finding the player that a line is about."""

import pytest

from pipeline.cards import NAMES
from pipeline.histories.amounts import CHIP, amount_reader
from pipeline.histories.builder import Builder
from pipeline.histories.cards import card_codes
from pipeline.histories.faults import Omitted
from pipeline.histories.grammar import Grammar
from pipeline.histories.record import Move

# A made-up site, which puts only a space after a name.
GRAMMAR = Grammar(
    (" ",),
    deeds={"folds": Move.FOLD, r"calls \[<chips>\]": Move.CALL, "wins <chips>": Builder.collect},
    lines={"Dealt to <text>": Builder.dealt_to},
    idle="Level .*",
)


def table(*names, lines=(), mark="."):
    hand = Builder()
    hand.amount = amount_reader(mark)
    for number, name in enumerate(names, 1):
        hand.seat(name, 100 * CHIP, str(2 * number))
    GRAMMAR.read(hand, lines)
    return hand


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("$1,000.50", ".", 1000.5),
        ("1,000", ".", 1000),
        ("1,000", ",", 1),
        ("1.000,5", ",", 1000.5),
        ("1 000,50€", ",", 1000.5),
        ("1\u202f000\xa0€", ".", 1000),
        ("1'000.25", ".", 1000.25),
        ("0,02 $", ",", 0.02),
        ("0,025", ",", 0.025),
        ("1,000,000", ".", 1_000_000),
        ("₮7", ".", 7),
    ],
)
def test_an_amount_is_read_in_any_locale(text, mark, value):
    history = table("Ann", lines=[f"Ann calls [{text}]", f"Ann wins {text}"], mark=mark).history
    assert history.events == [(Move.CALL, 0, round(value * CHIP))]
    assert history.collected == {0: round(value * CHIP)}


@pytest.mark.parametrize(
    ("text", "mark", "reason"),
    [
        ("2.5", ",", "is not an amount"),
        ("0,02", ".", "is not an amount"),
        ("0,020", ".", "is not an amount"),
        ("0.00001", ".", "is not an amount"),
        ("9" * 13, ".", "is not an amount"),
    ],
)
def test_an_amount_is_never_guessed(text, mark, reason):
    with pytest.raises(Omitted, match=reason):
        amount_reader(mark)(text)


@pytest.mark.parametrize("text", ["Th 2d", "Th2d", "[ Th, 2d ]", "10♥, [2♦]", "10♡\ufe0f\xa02D"])
def test_cards_are_read_as_any_site_spells_them(text):
    assert [NAMES[code] for code in card_codes(text)] == ["TH", "2D"]


def test_a_name_may_hold_another_name_a_deed_or_brackets():
    names = ["Al", "Al folds", "Al B", "Al [x]"]
    lines = [f"{name} folds" for name in names] + ["Dealt to Al [x] [Ah Kd]"]
    history = table(*names, lines=lines).history
    assert history.events == [(Move.FOLD, who, 0) for who in range(4)]
    assert history.cards == {3: card_codes("Ah Kd")}


@pytest.mark.parametrize("line", ["Ann dances", "Bob calls [5]", "** Dealing a sixth card **"])
def test_an_unknown_line_that_might_matter_omits_the_hand(line):
    assert table("Ann", lines=["Level 2", "Good luck", ""]).history.events == []
    with pytest.raises(Omitted, match="a line that is not understood"):
        table("Ann", lines=[line])


@pytest.mark.parametrize(("seat", "who"), [("4", 1), ("5", 1), ("1", 2)])
def test_a_button_at_an_empty_seat_goes_to_the_last_player_before_it(seat, who):
    hand = table("Ann", "Bob", "Cy")
    hand.button(seat)
    assert hand.history.button == who
