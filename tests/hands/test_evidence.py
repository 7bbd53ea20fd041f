"""A folder holds other things than hands. Only what is plainly meant as hands is taken."""

import random

import pytest

from tests.helpers import DEALS, EXAMPLE, ask, dealt, fill, write

rng = random.Random(7)


def numbers(rows, columns, low, high, gap=" "):
    lines = (gap.join(str(rng.randint(low, high)) for _ in range(columns)) for _ in range(rows))
    return "\n".join(lines) + "\n"


OTHERS = {
    "pairs.txt": numbers(1000, 2, 10_000, 99_999, "   "),
    "points.csv": numbers(50, 2, 10_000, 99_999, ","),
    "levels.txt": numbers(200, 6, 1, 9),
    "bingo.txt": numbers(100, 5, 0, 99),
    "grid.txt": numbers(20, 10, 1, 13, ","),
    "trees.txt": "30373\n25592\n65332\n33549\n",
    "answers.txt": "54573 54591\n22 7\n",
    "both.txt": "54338 53389\n",
    "starts.txt": "2,5,9,7,3,12\n",
    "files.txt": "$ ls\n62596 h.lst\n29556 f\ndir a\n24933 jqt.txt\n",
    "names.txt": ",".join(f'"{name}"' for name in ["JC", "KC", "AH", *["MARY", "LINDA"] * 50]),
    "wires.txt": "%ab -> cd, ef\n" * 9 + "%jh -> qs, kd, th\n",
    "puzzle.txt": f"--- Day 7 ---\nFor example:\n{EXAMPLE}" + "So the first step is to sort.\n" * 9,
    "tennis.csv": "player1,player2,score\nJack,Kate,6-4\nMatt,Ann,7-5\n",
    "grips.csv": "hand,weight\nleft,23456\nright,7\n",
    "signal.txt": "59" * 40_000,
    "solver": b"\x7fELF\2\1\1\0\0\0" + rng.randbytes(5000),
    "empty.txt": "",
}


def sources():
    return dict(ask("select source, status from sources"))


@pytest.mark.parametrize("skip_bad_lines", [False, True])
def test_other_puzzles_files_are_passed_over_with_one_notice(skip_bad_lines):
    for name, content in (OTHERS | {"day7.txt": EXAMPLE, "p054.txt": DEALS, "run.out": ""}).items():
        write(f"in/{name}", content)
    summary = fill("in", skip_bad_lines=skip_bad_lines)
    assert summary.errors == []
    assert sources() == {"in/day7.txt": "loaded", "in/p054.txt": "loaded"}
    (notice,) = summary.notices
    assert f"passed over {len(OTHERS)} files not plainly meant as hands and 1 file with" in notice
    assert "name it on the command line" in notice


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (EXAMPLE.replace("KK677", "KK6X7"), 3),
        ("23456 1\n22222 2\nAJ8X3 7\n", 3),
        ("32T3K\nT55J5\n", 1),
        ("Some words.\n" * 6 + EXAMPLE.replace("T55J5", "T55X5"), 8),
        ("3 2 T 3 765\n", 1),
        (dealt("camel", 1000) + "KK67 1\n", 1001),
        (DEALS.replace("6S", "6X"), 1),
        ("North: Qc 8s 8h 7s 2c Pair\nEast: Tc 9c 7d 4c 2d High card\n", 1),
        ("hand,bid\n23456,1\n2345,2\n", 3),
        ("1,1,2,13,3,2,4,10,1,5,0\n" * 20 + "1,1,5,2,1,3,1,4,1,5,8\n", 21),
    ],
    ids=range(10),
)
def test_a_file_of_hands_with_a_slip_is_still_refused_with_its_line(content, line):
    write("in/a.txt", content)
    assert fill("in").errors[0].startswith(f"in/a.txt:{line}: ")


@pytest.mark.parametrize("content", ["23456 1\n98765 2\n", "Notes\nby Ann\nDay 7\nKK492 10\n"])
def test_a_short_file_whose_hands_are_all_good_is_taken(content):
    write("in/a.txt", content)
    assert fill("in").changes == {"in/a.txt": "new"}


def test_a_file_that_is_named_is_tried_though_its_folder_is_named_too():
    path = write("in/pairs.txt", "58789 28882\n27059 23721\n")
    assert "in/pairs.txt:2: '0' in '27059'" in fill("in", path).errors[0]


def test_a_refused_file_is_forgotten_once_it_is_only_found_in_a_folder():
    write("in/day7.txt", EXAMPLE)
    fill("in", write("in/pairs.txt", OTHERS["pairs.txt"]))
    assert fill("in").ok
    assert sources() == {"in/day7.txt": "loaded"}


def test_a_file_that_has_loaded_before_is_never_passed_over():
    fill(write("in/a.txt", EXAMPLE).parent)
    assert not fill(write("in/a.txt", OTHERS["pairs.txt"]).parent).ok
    assert sources() == {"in/a.txt": "stale"}


def test_a_lone_file_that_is_passed_over_is_given_its_reason():
    write("in/a.txt", "")
    assert "in/a.txt: passed over (no hands: the file is empty" in fill("in").notices[0]
