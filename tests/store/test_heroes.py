"""Sites that call everyone who exports `Hero`."""

import zipfile

import pytest

from tests.helpers import ask, load, write
from tests.histories.one_hand import stars


def export(hero, *numbers):
    """GGPoker's hands, as one of the players gets them. Ann wins 3, Bob loses 1 and Cy 2."""
    cards = {"Ann": "Ah Kh", "Bob": "7c 2d", "Cy": "9s 4s"}[hero]
    text = "".join(stars(number, hero, cards, time="20:00:00") for number in numbers)
    text = text.replace("PokerStars Hand #", "Poker Hand #HD").replace(hero, "Hero")
    for name in ("Ann", "Bob", "Cy"):
        text = text.replace(name, f"{hero}{name}".encode().hex())
    return text


def heroes():
    return ask("select player, hands, net::int from stats where hero order by player")


def test_a_folder_names_its_hero_and_the_nearer_folder_wins():
    write("in/a.txt", export("Ann", 1, 2))
    write("in/bob/2025/b.txt", export("Bob", 3))
    write("in/bobby/c.txt", export("Ann", 4))
    load("in")
    assert heroes() == [("Hero", 4, 8)]
    summary = load("in", players={"Ada": "in/", "Bo": ["in/bob/"], "Cleo": "cleo/"})
    assert heroes() == [("Ada", 3, 9), ("Bo", 1, -1)]
    assert summary.notices == ["players: no hand has 'cleo/'; names must match exactly"]
    load("in", players={})
    assert heroes() == [("Hero", 4, 8)]


@pytest.mark.parametrize(
    ("players", "ann", "bob"),
    [
        (None, "Hero (in/ann)", "Hero (in/bob)"),
        ({"Me": "Hero"}, "Me (in/ann)", "Me (in/bob)"),
        ({"Me": "in/"}, "Me (in/ann)", "Me (in/bob)"),
        ({"Ada": "in/ann/"}, "Ada", "Hero"),
        ({"Bo": "in/bob/"}, "Hero", "Bo"),
    ],
)
def test_two_heroes_who_meet_in_one_hand_are_two_players_in_all_their_hands(players, ann, bob):
    write("in/ann/a.txt", export("Ann", 1, 2))
    write("in/ann/later/a.txt", export("Ann", 3))
    write("in/bob/b.txt", export("Bob", 1, 4))
    summary = load("in", players=players)
    assert heroes() == sorted([(ann, 3, 9), (bob, 2, -2)])
    assert any("count apart" in notice for notice in summary.notices) == ("(" in ann)


def test_heroes_who_meet_in_one_folder_are_told_apart_by_file_or_archive():
    write("in/a.txt", export("Ann", 1, 2))
    with zipfile.ZipFile("in/b.zip", "w") as archive:
        archive.writestr("b.txt", export("Bob", 1))
        archive.writestr("more.txt", export("Bob", 3))
    load("in")
    assert heroes() == [("Hero (in/a.txt)", 2, 6), ("Hero (in/b.zip)", 2, -2)]


def test_two_exports_by_one_hero_are_one_player():
    write("in/january/a.txt", export("Ann", 1, 2))
    write("in/all/a.txt", export("Ann", 1, 2, 3))
    load("in")
    assert heroes() == [("Hero", 3, 9)]
