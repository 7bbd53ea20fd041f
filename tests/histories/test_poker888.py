"""888poker's histories, read with no database."""

import os
import random
import re
from pathlib import Path

import pytest

from pipeline.histories import Text, play
from pipeline.histories.amounts import CHIP
from pipeline.histories.sites import SITES
from tests.histories.samples import changed, played
from tests.histories.test_played_games import damaged

SAMPLE = (Path(__file__).parents[2] / "data/sites/888poker.txt").read_text()
CASH, TOURNAMENT = (f"{text.strip()}\n" for text in SAMPLE.split("\n\n\n"))
NETS = {"Ann": 399, "Bob": -198, "Cy": -202, "Dee": -3}


def batch_of(text):
    found = SITES["poker888"].reader.cut([text])
    return play(Text(line, "poker888", *rest) for line, *rest in found)[0]


def test_a_cash_hand_has_its_facts_and_a_raise_names_what_it_adds():
    file = played(CASH)
    facts = "site", "hand_id", "played_at", "is_utc", "table_name", "table_size", "currency"
    assert file.of_histories(*facts) == [
        ("888poker", "700000001", "2025-07-04 21:30:00", False, "Harbour", 6, "USD")
    ]
    assert file.of_histories("betting", "is_play_money", "pot", "rake") == [
        ("no limit", False, 607, 4)
    ]
    assert file.of_players("seat_number", "position", "hero", "stack", "cards")[::2] == [
        (1, "BTN", True, 200, "AS AH"),
        (4, "BB", False, 1250.5, "JC QD"),
    ]
    assert file.moves[2:4] == ["Dee dead small blind 1", "Dee big blind 2"]
    assert file.nets == NETS


def test_a_tournaments_dollars_are_chips_and_a_walk_returns_the_blind():
    file = played(TOURNAMENT)
    assert file.of_histories("tournament", "currency", "big_blind") == [("5500", "chips", 1000)]
    assert file.nets == {"Ann": 600, "Eve": -600}


@pytest.mark.parametrize(
    ("written", "cost"),
    [
        ("$4.50 + $0.50", (5 * CHIP, "USD")),
        ("1.000 € + 50,00 €", (1050 * CHIP, "EUR")),
        ("Free", (0, None)),
        ("$5 ticket", (None, None)),
    ],
)
def test_the_buy_in_is_the_sum_of_its_parts(written, cost):
    (entry,) = batch_of(changed("$4.50 + $0.50", written, text=TOURNAMENT)).events
    assert (entry.amount, entry.currency) == cost


def test_an_uncalled_bet_that_is_collected_is_not_won_though_it_is_less_than_the_rake():
    returned = "[ $4 ]", "[ $4 ]\nCy collected [ $1 ]", "Cy calls [$200]", "Cy raises [$201]"
    assert played(changed(*returned, text=CASH)).nets == NETS


def test_a_player_who_is_paid_has_not_given_up_though_said_to_muck():
    file = played(changed("Bob shows", "Bob mucks", text=CASH))
    assert file.of_players("muck_order") == [None, None, 0, None]


def test_all_in_antes_return_what_no_one_matches():
    top = TOURNAMENT.partition("Ann posts")[0]
    antes = "Ann posts ante [$12,000]\nEve posts ante [$9,500]\n"
    board = CASH[CASH.index("** Dealing flop") : CASH.index("Bob shows")]
    assert played(f"{top}{antes}{board}Ann collected [ $19,000 ]").nets["Ann"] == 9500


@pytest.mark.parametrize(
    ("form", "stack", "currency"),
    [
        (r"\1\xa0€", "1\xa0250,50", "EUR"),
        (r"$ \1", "1.250,50", "USD"),
        (r"\1$", "1250,5", "USD"),
        (r"\1", "1,250.50", "chips"),
    ],
)
def test_amounts_follow_the_clients_locale(form, stack, currency):
    text = re.sub(r"\$([\d,.]+)", form.replace(r"\xa0", "\xa0"), CASH).replace("1,250.50", stack)
    file = played(text)
    assert (file.nets, file.of_players("stack")[2]) == (NETS, 1250.5)
    assert file.of_histories("currency") == [currency]


@pytest.mark.parametrize(
    ("ranks", "suits"),
    [
        ("10 J Q K A", "Kreuz Karo Herz Pik"),
        ("T B V H A", "c d h s"),
        ("T Kn D K E", "c d h s"),
        ("D J Q K A", "t d c p"),
        ("D J Q K A", "p o c e"),
    ],
)
def test_cards_follow_the_clients_language(ranks, suits):
    words = dict(zip("TJQKAcdhs", f"{ranks} {suits}".split(), strict=True))
    text = re.sub(r"\b[2-9TJQKA][cdhs]\b", lambda it: it[0].translate(str.maketrans(words)), CASH)
    file, plain = played(text), played(CASH)
    assert (file.histories, file.players) == (plain.histories, plain.players)


def test_a_card_that_may_be_a_queen_or_a_ten_goes_by_the_earlier_hands_or_is_omitted():
    unclear = changed("7d, 2c", "Dd, 2c", text=TOURNAMENT)
    assert played(unclear).omissions[0].reason.startswith("impossible cards")
    spanish = changed("7d, 2c", "7t, 2p", text=TOURNAMENT)
    assert played(spanish + unclear).of_players("cards")[2] == "TD 2H"


@pytest.mark.parametrize("text", [CASH, TOURNAMENT], ids=["cash", "tournament"])
def test_a_history_cut_at_any_character_is_never_scored_and_spares_the_next(text):
    for at in range(len(text.rstrip())):
        assert len(batch_of(f"{text[:at]}\n{TOURNAMENT}").histories) == 1, text[:at]


@pytest.mark.parametrize(
    "damage",
    [
        ("Bob collected [ $4 ]\n", "\n"),  # far less than any rake on the whole
        ("Bob collected [ $4 ]", "Bob collected [ $2 ]"),
        ("$599", "$499"),
        ("Cy calls [$200]\n", ""),
        ("Dee folds", "Dee folds\nAnn insures [$5]"),
    ],
)
def test_lost_chips_are_not_taken_for_rake(damage):
    file = played(changed(*damage, text=CASH))
    assert (len(file.histories), len(file.omissions)) == (0, 1)


def test_a_hand_with_no_first_line_gets_a_notice():
    file = played(CASH + changed("Hand History", "", text=TOURNAMENT))
    assert file.nets == NETS
    assert "first line is missing" in file.findings.notices[0]


def test_no_damage_is_an_unexpected_failure():
    rng = random.Random(888)
    for _ in range(200 * int(os.environ.get("FUZZ", "1"))):
        reasons = [row.reason for row in batch_of(damaged(SAMPLE, rng)).omissions]
        assert not [reason for reason in reasons if "unexpected" in reason]
