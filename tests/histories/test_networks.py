"""What is peculiar to iPoker, Winning, partypoker and PokerNow's JSON."""

import json

import pytest

from pipeline.sources.faults import FileFault
from tests.helpers import DATA, ask, load, write
from tests.histories.samples import changed, played

IPOKER, WINNING, PARTY, POKERNOW = (
    (DATA / "sites" / name).read_text(encoding="utf-8")
    for name in ("ipoker.xml", "winning.txt", "partypoker.txt", "pokernow.json")
)
IPOKER_NETS = {"Ann": 2250, "Bob": -2000, "Cy": -250}
GAME = IPOKER[IPOKER.index(" <game") : IPOKER.index("</session>")]
CASH = """\
<session sessioncode="1"><general>{client}<mode>real</mode><gametype>{game}</gametype>
<tablename>Home, 123456</tablename><currency>GBP</currency><nickname>Ann</nickname></general>
<game gamecode="7"><general><startdate>{when}</startdate><players>
<player seat="1" name="Ann" chips="$90" dealer="1" win="{win}"/>
<player seat="2" name="Player 2" chips="$90" win="$0"/><player seat="3" name="" chips="$0"/>
</players></general><round no="0">
<action no="1" player="Ann" type="1" sum="$10"/>
<action no="2" player="Player 2" type="2" sum="$20"/></round><round no="1">
<cards type="Pocket" player="Ann">{cards}</cards>
<action no="3" player="Ann" type="23" sum="$21"/>
<action no="4" player="Player 2" type="0" sum="$0"/></round></game>
"""
NEW_CLIENT = "<client_version>23.1.0.1</client_version>"


def cash(client=NEW_CLIENT, game="Holdem NL $10/$20", win="$38", cards="SA H10", when=""):
    return CASH.format(client=client, game=game, win=win, cards=cards, when=when)


def reason(text):
    (omission,) = played(text).omissions
    return omission.reason


@pytest.mark.parametrize(
    ("text", "nets", "rake", "when"),
    [
        (IPOKER, IPOKER_NETS, 0, "2025-07-04 21:30:00"),
        (WINNING, {"Ann": 25, "Bob": -1, "Cy": -24, "Dee": -3}, 3, "2025-07-04 21:30:00"),
        (PARTY, {"Hero": 49, "Player2": -50, "Player3": -2}, 3, "2025-07-04 19:30:00"),
        (POKERNOW, {"Ann": 1.7, "Bob": -0.6, "Cy": -1.1}, 0, "2025-07-04 21:30:00"),
    ],
)
def test_each_sample_gives_its_nets_rake_time_and_hero(text, nets, rake, when):
    file = played(text)
    assert file.nets == nets
    assert file.of_histories("rake", "played_at") == [(rake, when)]
    assert file.of_players("hero", "position")[0] == (True, "BTN")


@pytest.mark.parametrize("text", [IPOKER, WINNING, PARTY, POKERNOW, cash()])
def test_a_history_that_is_cut_at_any_character_has_no_other_nets(text):
    whole = played(text).nets
    for size in range(len(text) // 2, len(text), 3):
        try:
            assert played(text[:size]).nets in ({}, whole), text[:size]
        except FileFault:
            assert text is POKERNOW


@pytest.mark.parametrize(
    ("client", "win", "net"),
    [
        (NEW_CLIENT, "$39", 19),
        ("<uncalled_bet_enabled>true</uncalled_bet_enabled>", "$39", 19),
        ("", "$39", 18),
        ("", "$35", 15),  # With the uncalled bet in it, the rake would be too large.
    ],
)
def test_an_old_ipoker_client_counts_an_uncalled_bet_as_won(client, win, net):
    assert played(cash(client, win=win)).nets["Ann"] == net


@pytest.mark.parametrize(
    ("game", "cards", "expected"),
    [
        ("Holdem БЛ €10/€20", "SA H10", ("holdem", "no limit", "EUR")),
        ("PL 10€/20€", "SA H10 C2 D3", ("omaha", "pot limit", "EUR")),
        ("Omaha HiLow L RSD20/RSD40", "SA H10 C2 D3 D4", ("omaha-5-hi-lo", "limit", "RSD")),
        ("Six Plus Holdem NL 10/20", "SA H10", ("short-deck", "no limit", "GBP")),
    ],
)
def test_ipokers_game_is_read_in_each_clients_words(game, cards, expected):
    assert played(cash(game=game, cards=cards)).of_histories("rules", "betting", "currency") == [
        expected
    ]


@pytest.mark.parametrize(
    "when",
    ["2025/07/04 21:30:00", "04-Jul-2025 21:30:00", "04.07.2025 21:30:00", "04/07/2025 21:30"],
)
def test_ipokers_time_is_read_in_each_locale(when):
    assert played(cash(when=when)).of_histories("played_at") == ["2025-07-04 21:30:00"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (changed('type="7"', 'type="77"', text=IPOKER), "an action of the type '77'"),
        (changed('dealer="1"', 'cashout="1"', text=IPOKER), "a player cashes out"),
        (changed("<players>", "<a>" * 200, text=IPOKER), "nested too deeply"),
        (changed("<players>", "<players>" + " " * (1 << 20), text=IPOKER), "over 1 MiB"),
        (changed("Holdem NL", "7 Card Stud L", text=IPOKER), "an unknown game"),
        (cash(win="$30"), "its chips do not add up"),
        (changed("Player3 folds", "Hero opted for cash-out", text=PARTY), "a player cashes out"),
        (changed("Cy checks", "Cy insures $3.00", text=WINNING), "Cy insures"),
        (changed('"type": 0,', '"type": 1, "value": 5,', text=POKERNOW), "of the type '1'"),
        (changed('"bombPot": false', '"bombPot": true', text=POKERNOW), "a bomb pot"),
        (changed("[7, 50]", "[7, 40]", text=POKERNOW), "the bounties"),
        (changed('"stack": 2000}]', '"stack": null}]', text=POKERNOW), "is not an amount"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_proved_is_omitted(text, why):
    assert why in reason(text)


def test_xml_with_a_doctype_is_refused():
    with pytest.raises(FileFault, match="DOCTYPE"):
        played(changed("<session", '<!DOCTYPE s [<!ENTITY a "b">]><session', text=IPOKER))


def test_xml_and_json_on_one_long_line_read_the_same():
    games = "".join(GAME.replace("6000000001", str(number)) for number in range(100))
    assert len(played(IPOKER.replace(GAME, games).replace("\n", "")).histories) == 100
    download = json.loads(POKERNOW)
    download["hands"] *= 100
    assert len(played(json.dumps(download)).histories) == 100


def test_a_bare_ampersand_in_a_name_is_text():
    assert "B&b" in played(IPOKER.replace("Bob", "B&b")).nets


def test_other_xml_in_a_folder_is_passed_over():
    write("in/pom.xml", '<?xml version="1.0"?>\n<project><version>12345 6</version></project>\n')
    write("in/hand.xml", IPOKER)
    assert load("in").ok
    assert ask("select source from histories") == [("in/hand.xml",)]


def session(hand, code="5000000001", place="4", win="€31,20", total="€10"):
    changes = "6000000001", str(hand), "5000000001", code, "<place>4", f"<place>{place}"
    more = "€31,20", win, "<totalbuyin>€10", f"<totalbuyin>{total}", "21:30", f"21:3{hand}"
    write(f"in/{hand}.xml", changed(*changes, *more, text=IPOKER))


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ({"place": "N/A", "win": "N/A"}, {}, (1, 10, 4, 35.7)),
        ({}, {}, (1, 10, 4, 35.7)),
        ({"code": "1", "place": "90", "win": "0"}, {}, (2, 20, 4, 35.7)),
        ({"total": "€15"}, {"total": "€20"}, (1, 20, 4, 35.7)),
        ({"place": "N/A", "win": "N/A"}, {"place": "0", "win": "0"}, (1, 10, None, None)),
    ],
    ids=["two tables", "a result in both", "a re-entry", "rebuys", "unfinished"],
)
def test_an_ipoker_tournament_spans_files(earlier, later, expected):
    session(1, **earlier)
    session(2, **later)
    load("in")
    assert ask("select entries, buy_in::double, place, prize::double from tournaments") == [
        expected
    ]


def test_hidden_names_are_anonymous_and_others_are_not():
    load(write("a.xml", cash()), write("b.txt", PARTY.replace("Player3", "Cy")))
    assert ask("select player from plays where anonymous order by 1") == [
        ("Player 2",),
        ("Player2",),
    ]


def test_winning_may_return_a_side_pot_with_an_uncalled_bet():
    text = changed(
        *("Dee ($80.00)", "Dee ($3.00)", "Dee checks\n", "", "Dee folds\n", ""),
        *("bet ($30.00)", "bet ($74.00)", "Seat 1: Ann did not show and won $49.00\n", ""),
        "Ann does not show",
        "*** TURN *** [3c 8d Th] [2s]\n*** RIVER *** [3c 8d Th 2s] [6s]\n"
        "Dee shows [8s 8h] (a set)\nDee collected $5.00 from main pot",
        text=WINNING,
    )
    assert played(text).nets == {"Ann": 20, "Bob": -1, "Cy": -24, "Dee": 2}


def test_an_old_partypoker_tournament_gives_its_result_and_loses_its_chat():
    text = """\
#Game No : 12
***** Hand History for Game 12 *****
NL Texas Hold'em $1.10 USD Buy-in Trny: 55 Level: 1 Blinds(10/20) - Sunday, July 24, 19:32:00 CEST 2016
Table Heads Up (55) Table #1 (Real Money)
Seat 1 is the button
Total number of players : 2/2
Seat 2: Bob ( 500 )
Seat 1: Ann ( 1,500 )
Ann posts small blind [10].
Bob posts big blind [20].
** Dealing down cards **
Dealt to Ann [  As Ah ]
Bob: I have 3 aces
Ann is all-In  [1,490]
Bob is all-In  [480]
** Dealing Flop ** [ 3c, 8d, Th ]
** Dealing Turn ** [ 2s ]
** Dealing River ** [ 6s ]
Ann shows [ As, Ah ]a pair of Aces.
Bob doesn't show [ Kc, Kd ]a pair of Kings.
Ann wins 1,000 chips from the side pot 1 with a pair of Aces.
Ann wins 1,000 chips from the main pot with a pair of Aces.
Player Bob finished in 2.
Player Ann finished in 1 place and received $2 USD
"""  # noqa: E501
    assert "aces" not in played(text).texts[0].text
    load(write("a.txt", text))
    assert ask("select player, place, net::double from tournaments") == [("Ann", 1, 0.9)]


def test_a_pokernow_download_that_is_cut_short_says_so():
    with pytest.raises(FileFault, match="download it again"):
        played(POKERNOW[:-20])


def test_open_hand_history_is_named():
    with pytest.raises(FileFault, match="Open Hand History files are not read"):
        played('{"ohh": {"spec_version": "1.4.6", "site_name": "Home"}}', "a.json")
