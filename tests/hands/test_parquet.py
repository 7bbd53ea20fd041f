import json
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.helpers import Row, read

ONE, TWO = "8C TS KC 9H 4S", "7D 2S 5D 3S AC"


def extras(found):
    return [json.loads(extra) for extra in found.column("extra")]


def read_parquet(**columns):
    pq.write_table(pa.table(columns), "x[1].parquet")
    return read(None, name="x[1].parquet")


@pytest.mark.parametrize("bid", [765, 765.0, "765", Decimal("765.0000")])
def test_a_parquet_bid_may_have_any_type_that_is_whole(bid):
    assert read_parquet(cards=["32T3K"], bid=[bid]).rows == [Row(1, "32T3K", 765)]


@pytest.mark.parametrize(("bid", "kind"), [(123456792, pa.float32()), (0, pa.decimal128(38, 18))])
def test_a_parquet_bid_keeps_every_digit(bid, kind):
    bids = pa.array([bid]).cast(kind, safe=False)
    assert read_parquet(cards=["32T3K"], bid=bids).column("bid") == [bid]


def test_parquet_rows_count_from_one_and_a_null_is_bad():
    found = read_parquet(cards=["32T3K", None, "KK677", "KTJJT"], bid=[1, 2, None, 1.5])
    assert (found.column("line"), list(found.bad)) == ([1], [2, 3, 4])


def test_other_parquet_columns_are_kept_as_text():
    found = read_parquet(
        cards=[ONE.split(), TWO.split()], day=[date(2024, 1, 2), None], note=['a,"b"\nc', ""]
    )
    assert [row[:2] for row in found.rows] == [(1, ONE), (2, TWO)]
    assert extras(found) == [{"day": "2024-01-02", "note": 'a,"b"\nc'}, {"day": None, "note": ""}]


@pytest.mark.parametrize("kind", [pa.decimal32(8, 3), pa.decimal64(9, 0), pa.decimal256(70, 40)])
def test_a_decimal_of_any_width_is_a_bid(kind):
    if kind.bit_width < 128 and int(pa.__version__.split(".")[0]) < 22:
        pytest.skip("this PyArrow cannot write the file")
    found = read_parquet(cards=["32T3K"] * 2, bid=pa.array([Decimal(765), Decimal(-1)], kind))
    assert (found.column("bid"), list(found.bad)) == ([765], [2])


def test_a_cell_reaches_extra_unchanged():
    notes = [" a\r\nb\r", '"quoted"', "\xa0\uffff\0\\", "x" * 100_000, "765.000"]
    found = read_parquet(cards=[ONE] * 5, note=notes, price=[Decimal("765.000")] * 5)
    assert extras(found) == [{"note": note, "price": "765.000"} for note in notes]


@pytest.mark.parametrize(
    "cards", [[["As", "Ah"], ["Ks", "Kh"]], ["AsAh", "KsKh"], "[['As', 'Ah'], ['Ks', 'Kh']]"]
)
def test_a_list_of_hands_is_several_players(cards):
    found = read_parquet(cards=[cards], board=[["2c", "7d", "9h"]])
    assert (found.rules, found.column("cards")) == (["holdem"], ["AS AH", "KS KH"])


@pytest.mark.parametrize(
    ("column", "text"),
    [
        (pa.array([[1]], pa.list_(pa.timestamp("ns"))), '["1970-01-01 00:00:00.000000001"]'),
        (pa.array([{"at": 2**62}], pa.struct({"at": pa.duration("ms")})), str(2**62)),
        (pa.array([[2**31 - 1]], pa.list_(pa.date32())), "2147483647"),
        (pa.array([7], pa.timestamp("ms", "Nowhere/Land")), "7"),
        (pa.array([b"\xff"]), r"\xff"),
        (pa.array([b"\xff"]).view(pa.string()), r"\xff"),
        (pa.array([[("k", 1)]], pa.map_(pa.string(), pa.int8())), '[["k", 1]]'),
        (pa.array([b"0" * 16], pa.uuid()), "30303030-3030"),
        (pa.array([1.5]).cast(pa.float16()), "1.5"),
        (pa.array(["a"]).dictionary_encode(), "a"),
        (pa.array([None]), "None"),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_no_type_of_an_unused_column_costs_the_file(column, text):
    (extra,) = extras(read_parquet(cards=[ONE], odd=column))
    assert text in str(extra["odd"])


def test_a_deal_may_span_the_batches_that_are_read(monkeypatch):
    monkeypatch.setattr("pipeline.sources.parquet.MAX_BATCH_ROWS", 17)
    found = read_parquet(deal=[n // 2 for n in range(999)], cards=([ONE, TWO] * 500)[:999])
    assert found.column("line") == [n // 2 * 2 + 1 for n in range(999)]
    assert found.column("seat") == [n % 2 + 1 for n in range(999)]


def test_uci_rows_are_known_in_parquet_too():
    row = [1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 8]
    found = read_parquet(**{f"c{at}": [value] for at, value in enumerate(row)})
    assert (found.column("cards"), extras(found)) == (["AH 2H 3H 4H 5H"], [{"label": "8"}])


def test_a_blank_row_is_passed_over():
    found = read_parquet(cards=["32T3K", None, " ", "KK677"], bid=[1, None, None, 2])
    assert (found.column("line"), found.bad) == ([1, 4], {})


@pytest.mark.parametrize(
    "columns",
    [
        {"cards": [[["As", "Ah"], None, ["Ks", "Kh"]]]},
        {"cards": [[["As", "Ah"], [], ["Ks", "Kh"]]]},
        {"cards": [[["As", "Ah"], ["Ks", "Kh"]]], "deal": [1]},
        {"p1": [[["As", "Ah"], ["Ks", "Kh"]]]},
    ],
)
def test_a_list_whose_players_are_in_doubt_is_bad(columns):
    assert list(read_parquet(**columns, board=["2c7d9h"]).bad) == [1]
