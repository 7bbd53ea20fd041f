"""Names in lines and tables that differ only in their capitals."""

from tests.helpers import ask, load, write


def deals(*pairs):
    """The first of each pair wins."""
    return "".join(f"{one}: Ac Ad Kh Ks 3c {two}: 2c 4d 9h Js 5s\n" for one, two in pairs)


def wins():
    return dict(ask("select player, wins from leaderboard"))


def test_they_are_one_player_under_the_commoner_spelling_in_every_relation(cli):
    write("in/a.txt", deals(("Ann", "éva"), ("ANN", "ÉVA"), ("Ann", "Éva")))
    assert load("in").notices == []
    assert ask("select player, deals from standings order by 1") == [("Ann", 3), ("Éva", 3)]
    for relation in ("hands", "showdowns"):
        assert ask(f"select distinct player from {relation} order by 1") == [("Ann",), ("Éva",)]

    load(write("b.txt", deals(("ANN", "Bo"), ("ANN", "Bo"))))
    assert wins() == {"ANN": 5, "Éva": 0, "Bo": 0}
    assert cli("forget", "b.txt").status == 0
    assert wins() == {"Ann": 3, "Éva": 0}


def test_they_are_two_players_if_they_meet_in_a_deal():
    load(write("a.txt", deals(("Ann", "Bo"), ("ANN", "Bo"), ("Ann", "ANN"), ("BO", "Cy"))))
    assert wins() == {"Ann": 2, "ANN": 1, "Bo": 1, "Cy": 0}
