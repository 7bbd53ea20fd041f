"""Help, faults in a command line, and how pipeline.toml meets the flags."""

import json

import pytest

from tests.helpers import EXAMPLE, make_database, write


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rnu", "Did you mean 'run'?"),
        ("run a.txt --ties none", "'--ties': found 'none', expected shared or file-order"),
        ("deal --rules camel --count 0", "'--count': found 0, expected 1 or more"),
        ("deal --rules camel --count 1.0", "'--count': found '1.0', expected a whole number"),
        ("report --since May", "'--since': found 'May', expected a day, such as 2025-01-31"),
        ("test --timeout long -- solve", "'--timeout': found 'long', expected some seconds"),
        ("show", "Missing argument 'ID|FILE:LINE...'"),
    ],
)
def test_a_fault_in_usage_is_told_in_plain_words(cli, line, message):
    status, out, err = cli(*line.split())
    assert (status, out) == (2, "")
    assert message in err
    assert err.isascii()


def test_help_shows_an_argument_without_braces_or_a_python_type(cli):
    out = cli("test", "-h").out
    assert out.startswith("Usage: pipeline test [OPTIONS] -- COMMAND...\n")
    assert "  -- COMMAND...  {} is the file" in out


def test_help_needs_no_valid_settings(cli):
    write("pipeline.toml", "not toml")
    assert cli("run", "in", "--help").status == 0
    assert cli("run", "in").status == 2


def test_a_flag_overrules_the_settings_and_they_overrule_the_defaults(cli):
    make_database()
    write("a.txt", EXAMPLE + "KK67 1\n")
    write(
        "pipeline.toml",
        'paths = "a.txt"\nrules = "camel-joker"\nformat = "json"\nskip_bad_lines = true\n',
    )
    assert [row["winnings"] for row in json.loads(cli("run").out)["totals"]] == [5905]
    out = cli("run", "--rules", "camel", "--format", "table").out
    assert "6440  partial" in out
    assert "5905" not in out
    assert cli("run", "--no-skip-bad-lines").status == 1


def test_the_settings_may_give_columns_as_a_table(cli):
    make_database()
    write("a.csv", "a,b,c,d,e,stake\nK,K,6,7,7,31337\n")
    write("pipeline.toml", 'columns = { cards = [1, 2, 3, 4, 5], bid = "stake" }')
    status, out, _ = cli("run", "a.csv")
    assert status == 0
    assert "31337" in out
