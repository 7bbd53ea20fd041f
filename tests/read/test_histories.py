import pytest

from tests.helpers import DATA, Row, read

DEALT = ["d dh p1 AhKd", "d dh p2 QsQc", "d dh p3 7s2d"]
BOARD = ["d db 8c7dKh", "d db 9s", "d db Td"]
SHOWDOWN = [*DEALT, "p3 f", *BOARD, "p1 sm AhKd", "p2 sm"]


def history(actions=SHOWDOWN, variant="NT"):
    return f"variant = {variant!r}\nactions = {actions!r}\n"


def several(*histories):
    return "".join(f"[{n}]\n{text}" for n, text in enumerate(histories, 1))


def test_a_deal_is_the_board_and_those_who_never_folded_mucked_or_not():
    found = read(history() + "players = ['Ann', 'Bob', 'Cy']\nhand = 12", name="a.phh")
    board, extra = "8C 7D KH 9S TD", '{"hand":"12"}'
    assert found.rows == [
        Row(1, "AH KD", None, 1, "Ann", board, extra),
        Row(1, "QS QC", None, 2, "Bob", board, extra),
    ]


@pytest.mark.parametrize(("variant", "rules"), [("FT", "holdem"), ("NS", "short-deck")])
def test_the_variant_gives_the_rules(variant, rules):
    assert read(history(variant=variant)).rules == [rules]


def test_omaha_cards_may_be_known_only_once_shown():
    actions = ["d dh p1 ????????", "d dh p2 2c3c4c5c", *BOARD, "p1 sm AhAdAcAs", "p2 sm -"]
    found = read(history(actions, "PO"))
    assert (found.rules, found.column("cards")) == (["omaha"], ["AH AD AC AS", "2C 3C 4C 5C"])


def test_what_cannot_be_scored_is_skipped_with_its_reason():
    found = read(
        several(
            history([*DEALT, "p3 f", "p1 f"]),
            history(variant="F7S"),
            history(),
            history(["d dh p1 AhKd", "d dh p2 ????", *BOARD, "p1 sm AhKd", "p2 sm"]),
            history(variant="NS"),
        ),
        name="a.phhs",
    )
    assert (found.column("line"), found.findings.skipped, found.bad) == ([7, 7], 4, {})
    (notice,) = found.findings.notices
    for reason in ("no showdown", "unsupported variant", "unknown cards", "another variant"):
        assert reason in notice


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("variant = \n", "not valid TOML"),
        (history([*SHOWDOWN, "p1 dances"]), "is not PHH"),
        (history([*SHOWDOWN, "p2 sm 2c2h"]), "p2 was dealt 'QsQc' but shows '2c2h'"),
        (f"{history()}[2b]\n{history()}", "found a history under '2b'"),
        (history().replace("9s", "Qs"), "QS is dealt twice"),
        pytest.param(history() + "# padding\n" * 110_000, "over 1 MiB", id="too large"),
    ],
)
def test_a_bad_history_is_rejected_at_its_header_and_the_rest_are_read(text, reason):
    found = read(several(history(), text, history()), name="a.phhs")
    assert (len(found.rows), list(found.bad)) == (4, [4])
    assert reason in found.bad[4]


@pytest.mark.parametrize("chunk_bytes", [1, 7, 300])
def test_any_chunk_size_gives_the_same_histories(chunk_bytes):
    name = DATA / "holdem/histories.phhs"
    assert read(None, name=name, chunk_bytes=chunk_bytes).rows == read(None, name=name).rows
