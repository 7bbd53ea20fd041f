import json

import pytest

from pipeline.rules import BUILTINS


def test_every_built_in_is_listed_and_can_be_shown(cli):
    assert [row["name"] for row in json.loads(cli("rules", "--format=json").out)] == list(BUILTINS)
    for name in BUILTINS:
        lines = cli("rules", name).out.splitlines()
        assert lines[0].startswith(f"{name}: ")
        assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("name", "first"), [("camel", [154440, 154440 / 13**5]), ("holdem", [None, None])]
)
def test_json_has_a_row_for_each_category_weakest_first(cli, name, first):
    row = json.loads(cli("rules", name, "--format=json").out)[0]
    assert row == dict(
        zip(["category", "hands", "probability"], ["high card", *first], strict=True)
    )


def test_other_formats_are_those_of_query(cli):
    assert "\nroyal flush,4," in cli("rules", "poker", "--format=csv").out


def test_a_commoner_category_that_outranks_a_rarer_one_is_pointed_out(cli):
    assert "Note: three of a kind outranks two pair" in cli("rules", "deuces-wild").out
    assert "Note" not in cli("rules", "poker").out
