"""What SQL makes of the samples. They are loaded once, as one folder, and audited."""

import pytest

import pipeline
from tests.helpers import load, write
from tests.histories.samples import (
    ABOUT,
    ALL_IN,
    BESIDE_THE_BETS,
    BOARD,
    DEALT,
    MIXED,
    POKERNOW,
    SAVED_AGAIN,
    SHOWDOWN,
    STAKES,
    changed,
    history,
    log,
    several,
)

CHECKS = ["p1 cc", "p2 cc", "p3 cc"]
THREE_WAY_SPLIT = history(
    [f"d dh p{n} {cards}" for n, cards in enumerate(["2c3c", "2d3d", "2h3h", "4c4d"], 1)]
    + ["p3 cc", "p4 cc", *CHECKS[:2], "d db AsKsQs", *CHECKS, "p4 f"]
    + ["d db Js", *CHECKS, "d db Ts", *CHECKS]
)
RUN_TWICE = [*DEALT, "p3 f", "p1 cc", "p2 cc", BOARD[0], "p1 cbr 48", "p2 cc", *BOARD[1:]]
UNSEEN = ["d dh p1 ????", "d dh p2 ????"]
DEAL = "Ada: 2H 3D 5S 9C KD  Ben: 2C 3H 4S 8C AH\n"
# The changes to HAND. Each file's is given an id of its own.
POKERSTARS = {name: changes for name, (changes, _) in BESIDE_THE_BETS.items()} | {
    "plain": ("Bob", "Bo"),
    "hidden winner": ("Bob: shows [Kc Kd] (a pair of Kings)\n", ""),
    "side pot mucked": (
        "shows [Kc Kd] (a pair of Kings)",
        "mucks hand",
        "shows [Jc Jd] (a pair of Jacks)",
        "mucks hand",
        "Bob collected",
        "Cy collected",
    ),
    "cut short": ("*** SUMMARY", ""),
}
FILES = {
    **{name: changed("#1:", f"#{n}:", *each) for n, (name, each) in enumerate(POKERSTARS.items())},
    "bomb pot": log(),
    "bomb pot sorted": log(POKERNOW.replace("abc", "def"), order=1),
    "log": log(POKERNOW.replace("abc", "ghi")),
    **{f"log{n}": changed("abc", "ghi", *each, text=log()) for n, each in enumerate(SAVED_AGAIN)},
    "only cards": history() + "players = ['Ann', 'Bob', 'Cy']\nhand = 12",
    "mucks": several(
        history([*SHOWDOWN[:-2], "p1 sm", "p2 sm -"]),
        history(["d dh p1 AhKd", "d dh p2 ????", *BOARD, "p1 sm -", "p2 sm"]),
    ),
    "run twice": history([*RUN_TWICE, "d db Qd", "d db 2c"]) + STAKES,
    "mixed": MIXED,
    "no net": history([*UNSEEN, *ALL_IN[2:], *BOARD, "p1 sm ????", "p2 sm ????"]) + STAKES,
    "described": history([*ALL_IN, *BOARD]) + STAKES + ABOUT,
    "odd chips": several(
        *(
            f"{THREE_WAY_SPLIT}blinds_or_straddles = [1, 2, 0, 0]\nwinnings = {winnings}\n"
            for winnings in ([4, 2, 2, 0], [5, 2, 1, 0])
        )
    ),
    "malformed": several(history(variant="FT"), "variant = \n", history(variant="FT")),
    **{"deals1": DEAL, "deals2": DEAL, "deals3": DEAL * 2},
}


@pytest.fixture(scope="module")
def loaded(once):
    def make():
        return load(*(write(*file) for file in FILES.items()), skip_bad_lines=True).notices

    return once("samples", make)


@pytest.fixture(scope="module")
def db(loaded):
    folder, _ = loaded
    with pipeline.connect(folder / "hands.duckdb") as connection:
        yield connection


@pytest.fixture
def rows(db):
    def of_file(source, relation, columns="*", order="all"):
        query = f"select {columns} from {relation} where source = ? order by {order}"
        return db.execute(query, [source]).fetchall()

    return of_file


def stored(table):
    return f"_pipeline.{table} join (select file_id, source from _pipeline.files) using (file_id)"


def test_a_hand_fills_the_six_relations(rows, db):
    columns = "site, played_at::text, table_name, currency, big_blind::int, players, board, verdict"
    assert rows("plain", "histories", columns) == [
        ("PokerStars", "2025-07-04 19:30:00", "Home", "USD", 2, 4, "3C 8D TH 2S 6S", "agrees")
    ]
    columns = "player, position, hero, starting_hand, vpip, pfr, paid::int, won::int"
    assert rows("plain", "player_hands", columns) == [
        ("Ann", "BTN", True, "AA", True, True, 20, 57),
        ("Bo", "SB", False, "KK", True, True, 60, 80),
        ("Cy", "BB", False, "JJ", True, False, 60, 0),
        ("Dee", "CO", False, None, False, False, 0, 0),
    ]
    actions = rows("plain", "actions", "step, street, player, action, amount::int, all_in")
    assert actions[4] == (5, "preflop", "Bo", "raise", 59, True)
    assert rows("plain", "pots", "pot, player, amount::int") == [(1, "Ann", 60), (2, "Bo", 80)]
    query = "select deals, wins, losses, net::int, bb_per_100 from leaderboard where player = 'Bo'"
    assert db.execute(query).fetchall() == [(1, 0, 1, 20, 1000)]
    assert rows("cut short", "omissions", "line, reason") == [(1, "cut short: it has no summary")]


def test_the_facts_that_no_relation_shows_are_stored_too(rows):
    columns = "id_lasts, is_utc, betting, is_play_money, table_size, len(later_boards)"
    assert rows("plain", stored("histories"), columns) == [(True, True, "no limit", False, 6, None)]
    assert rows("bomb pot", stored("histories"), "_pipeline.show_cards(later_boards[1])") == [
        ("AH KD TS 4C 5D",)
    ]
    players = rows("bomb pot", stored("player_hands"), "seat_number, site_id")
    assert players == [(1, "a1"), (4, "b2"), (7, "c3")]
    actions = rows("dead blind", stored("actions"), "step, is_dead")
    assert [step for step, is_dead in actions if is_dead] == [3]
    assert rows("cut short", stored("omissions"), "site, id_lasts") == [("PokerStars", True)]
    for source in ("plain", "cut short"):
        texts = rows(source, stored("texts"), "line, reader, context, text")
        assert texts == [(1, "pokerstars", None, FILES[source].rstrip())]


@pytest.mark.parametrize("name", BESIDE_THE_BETS)
def test_money_beside_the_bets_is_in_the_net_and_the_payout_agrees(rows, name):
    _, expected = BESIDE_THE_BETS[name]
    assert dict(rows(name, "player_hands", "player, net::double")).items() >= expected.items()
    assert rows(name, "histories", "verdict") == [("agrees",)]


def test_a_winner_whose_cards_are_hidden_is_unchecked(rows):
    assert rows("hidden winner", "histories", "verdict") == [("unchecked",)]
    assert ("Bob", 20) in rows("hidden winner", "player_hands", "player, net::int")
    assert rows("hidden winner", "pots") == rows("hidden winner", "showdowns") == []


def test_a_side_pot_whose_hands_are_all_mucked_goes_to_the_last_to_muck(rows):
    assert rows("side pot mucked", "pots", "pot, player") == [(1, "Ann"), (2, "Cy")]


@pytest.mark.parametrize("source", ["bomb pot", "bomb pot sorted"])
def test_a_pokernow_bomb_pot_is_split_between_its_boards(rows, source):
    assert rows(source, "player_hands", "player, hero, cards, vpip, net::int") == [
        ("Ann @ a1", True, "7C 2D", False, 6),
        ("Ann @ c3", False, "8S 8H", False, -8),
        ("B @ b", False, "AC QD", False, 2),
    ]
    assert rows(source, "pots", "run, amount::double") == [(1, 17.5), (2, 17.5)]
    assert rows(source, "histories", "verdict") == [("agrees",)]


def test_a_pokernow_log_that_was_saved_again_counts_once(db):
    def of_logs(columns, relation):
        return db.execute(f"select {columns} from {relation} where source like 'log%'").fetchall()

    assert (of_logs("source", "histories"), of_logs("*", "omissions")) == ([("log",)], [])
    assert of_logs("count(*), count(distinct (hands, skipped))", "sources") == [(5, 1)]


def test_a_history_with_only_cards_is_still_a_showdown(rows):
    board, extra = "8C 7D KH 9S TD", '{"hand":"12"}'
    assert rows("only cards", "hands", "line, seat, player, cards, board, extra") == [
        (1, 1, "Ann", "AH KD", board, extra),
        (1, 2, "Bob", "QS QC", board, extra),
    ]


def test_a_mucked_hand_keeps_its_row_and_wins_nothing(rows):
    assert rows("mucks", "showdowns", "cards, category, place, share", "line, seat") == [
        ("AH KD", "one pair", 2, 0),
        ("QS QC", "one pair", 1, 1),
        ("AH KD", "one pair", 1, 1),
        (None, None, 2, 0),
    ]


def test_the_rest_of_the_board_may_be_run_twice(rows):
    pots = rows("run twice", "pots", "run, player, amount::int")
    assert pots == [(1, "Player 1", 50), (2, "Player 2", 50)]
    assert rows("run twice", "showdowns", "board, share") == [("8C 7D KH 9S TD", 0.5)] * 2


def test_each_showdown_of_a_mixed_file_is_scored_as_its_own_game(rows):
    assert rows("mixed", "showdowns", "rules") == [("holdem",)] * 2 + [("short-deck",)] * 2
    assert rows("mixed", "omissions", "line") == [(4,), (10,)]
    assert rows("mixed", "sources", "status, skipped") == [("loaded", 3)]


def test_a_malformed_history_is_stored_as_a_reject(rows):
    assert rows("malformed", "rejects", "line") == [(4,)]
    assert rows("malformed", "histories", "line") == [(1,), (6,)]


def test_where_neither_cards_nor_record_tell_there_is_no_net(rows, loaded):
    _, notices = loaded
    assert rows("no net", "player_hands", "net::int", "player") == [(None,), (None,), (0,)]
    assert rows("no net", "showdowns") == []
    (notice,) = (text for text in notices if text.startswith("no net"))
    assert "net is null" in notice


def test_winnings_give_the_rake(rows):
    columns = "site, currency, played_at::text, rake::double, verdict"
    assert rows("described", "histories", columns) == [
        ("Club", "EUR", "2024-01-02 03:00:00", 2.5, "agrees")
    ]


def test_one_winner_of_a_split_may_get_all_of_its_odd_chips_and_no_more(rows):
    assert rows("odd chips", "histories", "verdict", "line") == [("agrees",), ("differs",)]


def test_identical_files_of_deals_count_once_in_the_leaderboard(db):
    query = "select site, deals, wins, net from leaderboard where player = 'Ben'"
    assert db.execute(query).fetchall() == [(None, 3, 3, None)]
