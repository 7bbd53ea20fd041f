import pytest

from tests.helpers import ask, load, write

DEALT = ["d dh p1 AhKd", "d dh p2 QsQc", "d dh p3 7s2d"]
BOARD = ["d db 8c7dKh", "d db 9s", "d db Td"]
SHOWDOWN = [*DEALT, "p3 f", *BOARD, "p1 sm AhKd", "p2 sm"]
STAKES = "blinds_or_straddles = [1, 2, 0]\nstarting_stacks = [50, 50, 50]\n"
ALL_IN = [*DEALT, "p3 f", "p1 cbr 50", "p2 cc"]


def history(actions=SHOWDOWN, variant="NT"):
    return f"variant = {variant!r}\nactions = {actions!r}\n"


def several(*histories):
    return "".join(f"[hand-{n}]\n{text}" for n, text in enumerate(histories, 1))


def loaded(text, **options):
    return load(write("a.phhs", text), **options)


def test_a_history_with_only_cards_is_still_a_showdown():
    loaded(history() + "players = ['Ann', 'Bob', 'Cy']\nhand = 12")
    board, extra = "8C 7D KH 9S TD", '{"hand":"12"}'
    assert ask("select line, seat, player, cards, board, extra from hands order by seat") == [
        (1, 1, "Ann", "AH KD", board, extra),
        (1, 2, "Bob", "QS QC", board, extra),
    ]


def test_a_mucked_hand_keeps_its_row_and_wins_nothing():
    unseen = ["d dh p1 AhKd", "d dh p2 ????", *BOARD, "p1 sm -", "p2 sm"]
    loaded(several(history([*SHOWDOWN[:-2], "p1 sm", "p2 sm -"]), history(unseen)))
    assert ask("select cards, category, place, share from showdowns order by line, seat") == [
        ("AH KD", "one pair", 2, 0),
        ("QS QC", "one pair", 1, 1),
        ("AH KD", "one pair", 1, 1),
        (None, None, 2, 0),
    ]


def test_the_rest_of_the_board_may_be_run_twice():
    actions = [*DEALT, "p3 f", "p1 cc", "p2 cc", BOARD[0], "p1 cbr 48", "p2 cc", *BOARD[1:]]
    loaded(history([*actions, "d db Qd", "d db 2c"]) + STAKES)
    assert ask("select run, player, amount::int from pots order by run") == [
        (1, "Player 1", 50),
        (2, "Player 2", 50),
    ]
    assert ask("select board, share from showdowns") == [("8C 7D KH 9S TD", 0.5)] * 2


def test_a_file_may_hold_several_games_and_what_cannot_be_scored_is_omitted():
    short = [action.replace("2d", "6d") for action in SHOWDOWN]
    histories = history(), history(variant="XX"), history(short, "NS"), history(ALL_IN) + STAKES
    summary = loaded(several(*histories, history([*DEALT, "p3 f", "p1 f"])))
    assert ask("select rules, count(*) from showdowns group by 1 order by 1") == [
        ("holdem", 2),
        ("short-deck", 2),
    ]
    assert ask("select line, reason from omissions order by line") == [
        (4, "an unknown game: the variant 'XX'"),
        (10, "cut short: it stops before the showdown"),
    ]
    assert (summary.ok, summary.sources["skipped"][0]) == (True, 3)


def test_where_neither_cards_nor_record_tell_there_is_no_net():
    hidden = [action.replace("QsQc", "????") for action in ALL_IN]
    summary = loaded(history([*hidden, *BOARD, "p1 sm -", "p2 sm ????"]) + STAKES)
    assert ask("select net::int from player_hands order by player") == [(None,), (None,), (0,)]
    assert (ask("from showdowns"), "net is null" in summary.notices[0]) == ([], True)


def test_winnings_give_the_rake_and_the_optional_fields_describe_the_hand():
    about = "venue = 'Club'\nhand = 5\ncurrency = 'EUR'\ntime = 12:00:00\ntime_zone = 'Asia/Tokyo'"
    more = f"winnings = [97.5, 0, 0]\n{about}\nday = 2\nmonth = 1\nyear = 2024\n[_mine]\nnote = 1"
    loaded(history([*ALL_IN, *BOARD]) + STAKES + more)
    assert ask("select site, currency, played_at::text, rake::double, verdict from histories") == [
        ("Club", "EUR", "2024-01-02 03:00:00", 2.5, "agrees")
    ]


def test_histories_that_only_share_a_number_are_no_repeats():
    text = history() + "hand = 1\n"
    load(write("a.phh", text), write("b.phh", text + "# another session"), write("copy.phh", text))
    assert ask("select source from histories order by 1") == [("a.phh",), ("b.phh",)]


def test_other_rules_score_the_showdown_and_leave_the_money():
    rules = write("r.toml", 'name = "low"\nextends = "holdem"\nwins = "lowest"')
    summary = loaded(history([*ALL_IN, *BOARD]) + STAKES, rules=rules)
    assert "the money stays as played" in summary.notices[0]
    assert ask("select rules, player from showdowns where share = 1") == [("low", "Player 2")]
    assert ask("select rules, player from leaderboard where net > 0") == [("holdem", "Player 1")]


def test_check_counts_the_wins_of_a_file_of_histories(cli):
    path = write("a.phhs", several(history(), history([*SHOWDOWN[:-2], "p1 sm", "p2 sm -"])))
    assert cli("check", path, "--answer=1").status == 0


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("variant = \n", "not valid TOML"),
        (history([*SHOWDOWN, "p1 dances"]), "is not PHH"),
        (history([*SHOWDOWN, "p2 sm 2c2h"]), "p2 shows cards that were not dealt"),
        (history([*SHOWDOWN, "p2 sm AsAd"]).replace("QsQc", "Qs??"), "p2 shows cards"),
        (f"{history()}[a.b]\n{history()}", "found a history under a header"),
        (history().replace("9s", "Qs"), "QS is dealt twice"),
        (history() + "starting_stacks = [1]\n", "no stack for p3"),
        (history() + "antes = [1, 'x', 1]\n", "expected a number of chips"),
        pytest.param(history() + "# padding\n" * 110_000, "over 1 MiB", id="too large"),
    ],
)
def test_a_malformed_history_is_a_bad_line_at_its_header(text, reason):
    loaded(several(history(), text, history()), skip_bad_lines=True)
    ((line, said),) = ask("select line, reason from rejects")
    assert (line, reason in said, len(ask("from histories"))) == (4, True, 2)


@pytest.mark.parametrize(
    ("winnings", "verdict"), [([4, 2, 2, 0], "agrees"), ([5, 2, 1, 0], "differs")]
)
def test_one_winner_of_a_split_may_get_all_of_its_odd_chips(winnings, verdict):
    dealt = [f"d dh p{n} {cards}" for n, cards in enumerate(["2c3c", "2d3d", "2h3h", "4c4d"], 1)]
    checks = ["p1 cc", "p2 cc", "p3 cc"]
    flop = ["d db AsKsQs", *checks, "p4 f"]
    play = ["p3 cc", "p4 cc", *checks[:2], *flop, "d db Js", *checks, "d db Ts", *checks]
    loaded(history(dealt + play) + f"blinds_or_straddles = [1, 2, 0, 0]\nwinnings = {winnings}")
    assert ask("select verdict from histories") == [(verdict,)]
