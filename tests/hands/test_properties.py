"""Seeded properties of the reader. FUZZ=50 runs 50 times as many cases."""

import csv
import gzip
import io
import json
import os
import random
import re

import pytest

from pipeline.rules import builtin
from pipeline.sources.faults import FileFault
from tests.helpers import DATA, DEALS, EXAMPLE, read

SEEDS = range(4 * int(os.environ.get("FUZZ", "1")))
CASES = 40  # for each seed
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
GAPS = [" ", "  ", "\t", ",", ", ", ";", "\xa0"]
SAMPLES = [
    EXAMPLE,
    DEALS,
    "Board: 2C 7D KH  Ann: AH KD  Bob: QS QC\nBoard: 2C 3C 4C 5C | AH KD | 9S 9D\n",
    'hand,bid,note\n32T3K,765,"a, b"\nKK677,28,"two\nlines"\nKTJJT,220,\n',
    "deal;player;cards;board\n1;A;AhKd;2c7dKh\n1;B;QsQc;\n2;A;9s9d;2c7dKh\n2;B;3s4s;2c7dKh\n",
    "p1,p2\n8C TS KC 9H 4S,7D 2S 5D 3S AC\n2H 5H 7D 9C JS,\n",
    "1,1,2,13,3,2,4,10,1,5,0\n1,1,1,2,1,3,1,4,1,5,8\n",
    (DATA / "holdem/histories.phhs").read_text(),
]
PIECES = [*"\n\n\r\"',;|:# \t\0.-01JKxé♠\ufe0f\xa0\ufeff\uffff", "10", "joker", "Board:", "\r\n"]


def spelt(card, rng, symbols):
    rank, suit = card[0].replace("T", rng.choice(["T", "10"])), card[1:]
    if suit and symbols:
        suit = rng.choice([suit, SYMBOLS[suit], SYMBOLS[suit] + "\ufe0f"])
    return "".join(rng.choice([letter, letter.lower()]) for letter in rank + suit)


def a_line(game, players, rng, symbols):
    """Some spelling of a random line, and its hands as cards, bid and board."""
    rules, gap = builtin(game), rng.choice(GAPS)

    def cards(some, between):
        return between.join(spelt(card, rng, symbols) for card in some)

    if game == "camel":
        hand, bid = rng.choices(rules.deck, k=5), rng.randrange(10 ** rng.randint(1, 17))
        written = rng.choice(["{}", "0{}", "{}.0", "{}.00", '"{}"']).format(bid)
        text = cards(hand, rng.choice(["", gap])) + rng.choice([*GAPS, "|"]) + written
        return text, [("".join(hand), bid, None)]
    deck, style = rng.sample(rules.deck, 52), rng.choice(["plain", "bars", "labels"])
    players = rng.randint(2, 4) if rules.shape.board else players
    hands = [[deck.pop() for _ in range(rules.shape.cards)] for _ in range(players)]
    board = deck[: rng.randint(3, 5)] if rules.shape.board else []
    parts = [cards(hand, rng.choice(["", gap])) for hand in hands]
    if style == "labels":
        parts = [f"Seat {n}: {part}" for n, part in enumerate(parts)]
    if board:
        parts.insert(0, f"board: {cards(board, gap)}")
    text = (" | " if style == "bars" or (board and style == "plain") else gap).join(parts)
    return text, [(" ".join(hand), None, " ".join(board) or None) for hand in hands]


def saved(lines, rng, encoding):
    # A blank line after a CR must not start with LF, which would make the two one line end.
    ends = rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]])
    text = "".join(line + rng.choice(ends if line else ends[-1:]) for line in lines)
    bom = "\ufeff" if "16" in encoding else rng.choice(["", "\ufeff"]) * (encoding == "utf-8")
    data = (bom + (text.rstrip("\r\n") if rng.random() < 0.3 else text)).encode(encoding)
    return gzip.compress(data) if rng.random() < 0.2 else data


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mix_of_accepted_forms_gives_the_clean_files_hands(seed):
    rng = random.Random(seed)
    for _ in range(CASES):
        game, players = rng.choice(["camel", "poker", "holdem", "omaha"]), rng.randint(1, 4)
        encoding = rng.choice(["utf-8", "utf-8", "utf-16-le", "utf-16-be", "cp1252"])
        lines, expected = rng.sample(["Café league", "Hands 2023", ""], rng.randrange(3)), []
        for _ in range(rng.randint(1, 12)):
            lines += rng.sample(["", " ", ",,,", "\t", "# KK677 28"], rng.choice([0, 0, 1, 2]))
            text, hands = a_line(game, players, rng, symbols=encoding != "cp1252")
            lines.append(rng.choice(["", " "]) + text + rng.choice(["", " ", ",", "  # note"]))
            expected += [(len(lines), *hand) for hand in hands]
        found = read(saved(lines, rng, encoding), piece_size=rng.choice([1, 5, 64, 1 << 20]))
        assert found.bad == {}, lines
        assert [(row.line, row.cards, row.bid, row.board) for row in found.rows] == expected, lines


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_the_csv_module_writes_is_read_back(seed):
    rng = random.Random(seed)
    for _ in range(CASES // 2):
        notes = ["".join(rng.choices('ab,;\t|"\n\\é#', k=rng.randrange(6))) for _ in range(9)]
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        text = io.StringIO()
        writer = csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=quoting)
        writer.writerows([("cards", "note", "bid")])
        writer.writerows(("32T3K", f"<{note}>", bid) for bid, note in enumerate(notes))
        found = read(text.getvalue(), piece_size=rng.choice([1, 16, 1 << 20]))
        assert found.column("bid") == list(range(9)), text.getvalue()
        assert [json.loads(extra)["note"][1:-1] for extra in found.column("extra")] == notes


def damaged(text, rng):
    data = bytearray(text.encode() * rng.randint(1, 2))
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice([rng.choice(PIECES).encode(), rng.randbytes(rng.randrange(3)), b""])
        data[at : at + rng.choice([0, 0, 1, 2, 9])] = piece
    return bytes(data)


def outcome(data, piece_size):
    try:
        found = read(data, piece_size=piece_size)
    except FileFault as fault:
        return str(fault)
    rows = [row._replace(player=row.player or f"Player {row.seat}") for row in found.rows]
    return rows, found.findings.rejects, found.findings.notices


@pytest.mark.parametrize("seed", SEEDS)
def test_no_bytes_crash_the_reader_and_any_chunk_size_reads_them_alike(seed):
    rng = random.Random(seed)
    for _ in range(CASES):
        data = damaged(rng.choice(SAMPLES), rng) if rng.random() < 0.9 else rng.randbytes(99)
        assert outcome(data, rng.randint(1, 60)) == outcome(data, 1 << 20), data


@pytest.mark.parametrize("seed", SEEDS)
def test_every_line_is_a_hand_or_a_reject_unless_it_is_a_title_comment_or_blank(seed):
    rng = random.Random(seed)
    for _ in range(CASES):
        sample = rng.choice(SAMPLES[:3])
        data = b"A title\n" + sample.encode() + damaged(sample, rng)
        found = read(data, piece_size=rng.randint(1, 60))
        read_lines = [*set(found.column("line")), *found.bad]
        for number, line in enumerate(re.split(rb"\r\n|\r|\n", data)[1:], 2):
            try:
                text = line.decode()
            except UnicodeError:
                text = line.decode("cp1252", "replace")
            is_idle = re.fullmatch("(?s)[ \t\v\f\x1a\xa0\ufeff,;|\"'‘’“”[\\]]*(#.*)?", text)  # noqa: RUF001
            assert read_lines.count(number) == (not is_idle), (data, number)
