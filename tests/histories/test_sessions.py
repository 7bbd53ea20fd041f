"""Sessions, PokerNow's games, and their ledgers."""

import csv
import io
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
import xlsxwriter

from pipeline.options import Options
from pipeline.reading.reader import read_source
from pipeline.sources.faults import FileFault
from pipeline.sources.file import open_source
from pipeline.sources.findings import Findings
from pipeline.store import files
from tests.helpers import DATA, ask, fill, load, write

HEADER = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n"


def at(day, minute):
    return (datetime(2025, 3, day, 20) + timedelta(minutes=minute)).isoformat() + ".000Z"


def log(day, numbers, game="g", late=0, ann="Ann @ a", bo="Bo @ b", unit=1, opening=()):
    """In each hand Ann wins Bo's small blind. Hand 1 is at 20:01, and so on."""
    rows = [(entry, at(day, 0)) for entry in opening]
    for number in numbers:
        stacks = (99 + number) * unit, (101 - number) * unit
        entries = [
            f'-- starting hand #{number} (id: {game}{day}x{number}) (dealer: "{bo}") --',
            f'Player stacks: #1 "{ann}" ({stacks[0]}) | #2 "{bo}" ({stacks[1]})',
            f'"{bo}" posts a small blind of {unit}',
            f'"{ann}" posts a big blind of {2 * unit}',
            f'"{bo}" folds',
            f'Uncalled bet of {unit} returned to "{ann}"',
            f'"{ann}" collected {2 * unit} from pot',
            f"-- ending hand #{number} --",
        ]
        rows += [(entry, at(day, number + late)) for entry in entries]
    text = io.StringIO()
    csv.writer(text).writerows([("entry", "at"), *reversed(rows)])
    return text.getvalue()


def ledger(day, *rows, buy_in=100):
    """Each row is a name, an id, a net, and the minute at which they sat down."""
    return HEADER + "".join(
        f"{name},{id_},{at(day, start)},,{buy_in},,,{net}\n" for name, id_, net, start in rows
    )


def test_a_game_is_one_session_however_many_logs_hold_it():
    logs = [
        *(log(1, numbers) for numbers in ([1, 2], [2, 3, 4], [4, 5])),
        *(log(2, numbers) for numbers in ([1, 2], [3], [4, 5])),
        log(3, [1, 2]),
        log(3, [1, 2, 3], game="other", late=0.5),
        log(4, [1, 2]),
        log(4, [3], game="other", ann="Cy @ c", bo="Di @ d"),
        log(5, [1, 2]) + log(6, [1]),
        log(7, [1, 2], opening=['The player "Ann @ a" is in the tournament']),
        log(7, [2, 3]),
    ]
    for number, text in enumerate(logs):
        write(f"in/{number * 5 % len(logs)}.csv", text)
    load("in")
    assert ask(
        "select strftime(session, '%d %M:%S'), minute(ended_at), hands, net from sessions "
        "where player in ('Ann', 'Cy') order by 1"
    ) == [
        ("01 01:00", 5, 5, 5),
        ("02 01:00", 5, 5, 5),
        ("03 01:00", 2, 2, 2),
        ("03 01:30", 3, 3, 3),
        ("04 01:00", 2, 2, 2),
        ("04 03:00", 3, 1, 1),
        ("05 01:00", 2, 2, 2),
        ("06 01:00", 1, 1, 1),
        ("07 01:00", 3, 3, None),
    ]
    assert ask("select distinct tournament from histories where day(played_at) = 7") == [("g7x1",)]


def test_each_ledger_is_checked_against_its_own_game_in_every_run():
    both = ("Ann", "a", 2, 0), ("Bo", "b", -2, 0)
    ledgers = {
        "midway": ledger(1, ("Ann", "a", 1, 0), ("Bo", "b", -1, 0)),
        "whole": ledger(1, ("Ann", "a", 1, 0), ("Ann", "a", 1, 1.5), both[1], ("Cy", "c", 0, 1)),
        "cents": ledger(2, ("Ann", "a", 50, 0), ("Bo", "b", -50, 0), buy_in=2500),
        "wrong": ledger(3, both[0], ("Bo", "b", -7, 0)),
        "new id": ledger(4, ("Annie", "a2", 2, 0), both[1]),
        "undated": HEADER + "Ann,a,3/5/25 20:00,,100,,,3\nBo,b,3/5/25 20:00,,100,,,-3\n",
        "no game": ledger(9, *both),
    }
    for name, text in (ledgers | {"whole again": ledgers["whole"]}).items():
        write(f"ledgers/{name}.csv", text)
    assert sum("no game has" in notice for notice in fill("ledgers").notices) == 8
    logs = [log(1, [1, 2]), log(2, [1, 2], unit=Decimal("0.25")), log(3, [1, 2]), log(4, [1])]
    for number, text in enumerate([*logs, log(4, [2], ann="Ann @ a2"), log(5, [1, 2, 3])]):
        write(f"logs/{number}.csv", text)
    assert [notice for notice in load("logs").notices if notice.startswith("ledgers")] == [
        "ledgers/no game.csv: no game has this ledger's players and times; add the game's log",
        "ledgers/wrong.csv: the ledger gives 'Bo' -7 and the hands -2, a difference of -5",
    ]
    assert ask(
        "select day(session), player, hands, net, ledger_net from sessions order by all"
    ) == [
        *[(1, "Ann", 2, 2, 2), (1, "Bo", 2, -2, -2), (1, "Cy", 0, 0, 0)],
        *[(2, "Ann", 2, 0.5, 0.5), (2, "Bo", 2, -0.5, -0.5)],
        *[(3, "Ann", 2, 2, 2), (3, "Bo", 2, -2, -7)],
        *[(4, "Ann", 2, 2, 2), (4, "Bo", 2, -2, -2)],
        *[(5, "Ann", 3, 3, 3), (5, "Bo", 3, -3, -3)],
    ]


def test_another_tables_ledger_is_not_joined_though_it_shares_most_players():
    both = ("Ann", "a", 40, 0), ("Bo", "b", -15, 0)
    write("in/log.csv", log(1, [1, 2, 3]))
    write("in/other table.csv", ledger(1, *both, ("Di", "d", -25, 1.5)))
    assert "no game has this ledger's players" in load("in").notices[0]
    assert ask("select count(ledger_net) from sessions") == [(0,)]

    write("in/with a latecomer.csv", ledger(1, *both, ("Di", "d", -25, 30)))
    load("in")
    assert ask("select count(ledger_net) from sessions") == [(3,)]


@pytest.mark.parametrize(
    ("nets", "differences"), [((0, -3), 0), ((2, -3), 0), ((0, -2), 1), ((-1, -3), 2)]
)
def test_a_ledger_agrees_if_it_is_short_by_just_the_bets_of_an_unfinished_hand(nets, differences):
    header, *rows = log(1, [1, 2, 3]).splitlines(keepends=True)
    write("in/log.csv", header + "".join(rows[4:]))  # Hand 3 stops after its blinds.
    write("in/ledger.csv", ledger(1, ("Ann", "a", nets[0], 0), ("Bo", "b", nets[1], 0)))
    assert sum("a difference of" in notice for notice in load("in").notices) == differences


def test_a_ledger_whose_file_is_gone_is_read_again_from_its_text(monkeypatch):
    path = write("ledger.csv", ledger(1, ("Ann", "a", 1, 0), ("Bo", "b", -1, 0)))
    fill(path)
    path.unlink()
    monkeypatch.setattr(files, "code_digest", lambda part: "another")
    assert "ledger.csv: read again from" in load(write("log.csv", log(1, [1]))).notices[0]
    assert ask("select ledger_net from sessions order by player") == [(1,), (-1,)]


def with_blinds(day, *blinds):
    hands = [log(day, [number], unit=blind // 2) for number, blind in enumerate(blinds, 1)]
    return "entry,at\n" + "".join(hand.partition("\n")[2] for hand in reversed(hands))


KINDS = {
    (2, 4, 8, 16): "tournament",
    (2, 4, 400, 6, 8, 16): "tournament",  # with a slip
    (2, 4, 8, 16, 2, 2): "tournament",  # reset for another
    (2, 4, 6, 8, 10): "cash",
    (2, 200, 2, 4, 2, 4): "cash",
    (2, 4, 32): "cash",
}


def test_a_game_is_a_tournament_if_its_big_blind_rises_three_times_to_eight_times_the_first():
    for day, blinds in enumerate(KINDS, 1):
        write(f"in/{day}.csv", with_blinds(day, *blinds))
    (notice,) = load("in").notices
    assert notice.startswith("in/1.csv and 2 other files: taken for a tournament")
    kinds = "select distinct day(session), kind from sessions order by 1"
    assert ask(kinds) == list(enumerate(KINDS.values(), 1))
    assert ask("select distinct tournament from histories where day(played_at) = 1") == [("g1x1",)]

    summary = load("in", games={"in": {"kind": "cash"}, "in/6.csv": {"kind": "tournament"}})
    assert (summary.notices, set(summary.changes.values())) == ([], {"unchanged"})
    assert [kind for _, kind in ask(kinds)] == ["cash"] * 5 + ["tournament"]


def test_a_ledger_counts_when_it_comes_after_its_log_and_a_later_one_takes_its_place():
    nets = "select ledger_net from sessions order by player"
    fill(write("log.csv", log(1, [1, 2])))
    fill(write("midway.csv", ledger(1, ("Ann", "a", 1, 0), ("Bo", "b", -1, 0))))
    assert ask(nets) == [(1,), (-1,)]
    fill(write("whole.csv", ledger(1, ("Ann", "a", 2, 0), ("Bo", "b", -2, 1))))
    assert ask(nets) == [(2,), (-2,)]


def read(text, name="ledger.csv"):
    findings = Findings()
    with open_source(write(name, text)) as file:
        facts, _ = read_source(file, Options(), findings)
    return facts.rows.to_pylist(), findings.rejects


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '"Ann",a,2025-03-01T20:00:00.000Z,,2000,,765.5,-1234.5\n',
        "\ufeff" + HEADER + 'Ann,a,2025-03-01 20:00,,"2,000",,,"($1,234.50)"\r\nTotal,,,,,,,0\r\n',
        "Friday\n" + HEADER.replace(",", ";") + "Ann;a;2025-03-01T20:00Z;;2.000;;;-1.234,50\n;;\n",
    ],
)
def test_a_ledger_that_a_spreadsheet_saved_reads_the_same(text):
    (row,), _ = read(text)
    assert list(row.values())[1:] == ["Ann", "a", datetime(2025, 3, 1, 20), None, 2000, -1234.5]


def test_a_ledger_may_be_a_workbook():
    text, saved = ledger(1, ("Ann", "a", -3, 0)), io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER.strip().split(","))
        sheet.write_row(1, 0, ["Ann", "a", at(1, 0), None, 100, None, None, -3])
    assert read(saved.getvalue(), "ledger.xlsx") == read(text)


def test_a_damaged_ledger_is_refused_with_the_place_and_the_cause():
    _, (reject,) = read(ledger(1, ("Ann", "a", 1, 0), ("Bo", "b", "lots", 0)))
    assert (reject.line, reject.reason[:14]) == (3, "net is 'lots',")
    with pytest.raises(FileFault, match="a second ledger"):
        read(ledger(1, ("Ann", "a", 1, 0)) * 2)
    with pytest.raises(FileFault, match="no column net"):
        read(HEADER.replace(",net", ""))


def test_a_ledger_may_have_words_for_a_header_and_names_in_either_unicode_form():
    header = "Player Nickname,Player Id,Buy In,Net\n"
    assert read(header + "Zoe\u0308,z1,100,5\n") == read(
        header.lower().replace(" ", "_") + "Zo\xeb,z1,100,5\n"
    )


def test_someone_who_bought_in_and_never_played_goes_by_their_alias():
    rows = (
        DATA / "club/2025-03-07-ledger.csv"
    ).read_text() + "eve,e1,2025-03-07T20:01:00Z,,9,9,0,0\n"
    fill(DATA / "club/2025-03-07.csv", write("ledger.csv", rows), players={"Eve": ["eve"]})
    assert ask("select player, ledger_net from sessions where hands = 0") == [("Eve", 0)]
