"""How `[games]` and `[tournaments]` are checked, stored and ended."""

import shutil

import pytest

from tests.helpers import DATA, fill, write


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('[games."a.csv"]\nkind = "mtt"', 'kind: found \'mtt\', expected "cash" or "tournament"'),
        ('[games."a.csv"]\nchip = 0', "chip: found 0, expected a number above 0"),
        ('[games."a.csv"]\nchip = "0.05"', "with no quotes"),
        ('[games."a.csv"]\nchip = nan', "chip: found nan"),
        ('[games."a.csv"]\nchips = 1', "did you mean"),
        ("[games.a.csv]\nchip = 1", "put quotes round a name that has a dot"),
        ("[games]\nchip = 1", 'under a line such as [games."logs/2025-03-01.csv"]'),
        ('[tournaments."Winamax 1"]\nplace = 1.5', "place: found 1.5, expected a whole number"),
        ('[tournaments."Winamax 1"]\nprize = -1', "prize: found -1"),
        ('[tournaments."Winamax 1"]\nbuy_in = true', "buy_in: found True"),
        ('[tournaments."Winamax 1"]\nprize = 0.00001', "at most 4 decimals"),
    ],
)
def test_a_faulty_correction_is_a_usage_error_that_says_what_is_expected(cli, settings, said):
    write("pipeline.toml", settings)
    status, _, err = cli("run", DATA / "club")
    assert status == 2
    assert said in err


def test_corrections_last_until_they_are_ended_and_those_that_fit_nothing_are_named():
    shutil.copytree(DATA / "club", "logs")
    paths = ("logs", DATA / "tournaments")
    games = {"logs": {"chip": 0.05}, "log": {"kind": "cash"}}
    tournaments = {"pokerstars #7001": {"prize": 10, "place": 100}, "7002": {"place": 2}}
    notices = "\n".join(fill(*paths, games=games, tournaments=tournaments).notices)
    assert "no stored PokerNow log is at 'log';" in notices
    assert "no stored tournament is '7002';" in notices

    assert "an empty [games] ends them" in "\n".join(fill(*paths).notices)
    assert fill(*paths, games={"log": {}}, tournaments={"7002": {}}).removals == [
        "games: ended the corrections 'logs' = { chip = 0.05 }",
        "tournaments: ended the corrections 'pokerstars #7001' = { place = 100, prize = 10 }",
    ]
