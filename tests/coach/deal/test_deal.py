import pytest

from pipeline.odds import odds
from pipeline.rules import BUILTINS, builtin
from tests.coach.check.solvers import JOKER_MISTAKES, camel_total, poker_wins
from tests.helpers import DATA, ask, dealt, fill, make_database, read, write

THREE_CARD = str(DATA / "rules/three-card.toml")


@pytest.mark.parametrize("rules", [*BUILTINS, THREE_CARD])
def test_what_is_dealt_is_read_back_whole(rules):
    players = None if "camel" in rules.rpartition("/")[2] else 3
    found = read(dealt(rules, 200, players=players), rules=[rules])
    assert (len(found.rows), found.bad) == (200 * (players or 1), {})


def test_a_seed_gives_the_same_file_in_every_release(cli):
    assert cli("deal", "--rules=camel", "--count=2", "--seed=1").out == "93285 272\n96J6Q 521\n"
    assert dealt("poker", 9, seed=2).startswith(dealt("poker", 5, seed=2))
    assert dealt("poker", 5, seed=2) != dealt("poker", 5, seed=3)


def test_a_seed_that_was_not_given_is_told(cli):
    _, out, err = cli("deal", "--rules=poker", "--count=3")
    assert out == dealt("poker", 3, seed=int(err.split()[-1]))


def test_camel_hands_are_distinct_while_the_count_allows():
    hands = [line[:5] for line in dealt("camel", 13**5 + 5).splitlines()]
    assert (len(hands), len(set(hands[: 13**5]))) == (13**5 + 5, 13**5)


def test_deals_are_fair():
    fill(write("a.txt", dealt("poker", 50_000)))
    counts = dict(ask("select category, count(*) from showdowns group by all"))
    for row in odds(builtin("poker")):
        expected = 100_000 * row.probability
        assert abs(counts.get(row.category, 0) - expected) < 4 * expected**0.5 + 1


@pytest.mark.parametrize("rules", ["camel", "camel-joker", "poker", "short-deck", THREE_CARD])
def test_a_tricky_file_is_small_has_every_category_and_no_hand_twice(cli, rules):
    assert cli("deal", "--rules", rules, "--tricky", "--seed=5", "-o", "a.txt") == (0, "", "")
    fill("a.txt", rules=rules)
    assert not ask("""
        select category from categories
        except (select category from rankings union select category from showdowns)
    """)
    ((hands, different),) = ask("select count(*), count(distinct cards) from hands")
    assert hands == different < 200


@pytest.mark.parametrize("flags", [(), ("--tricky",)])
def test_a_file_for_day_7_has_only_what_the_puzzle_allows(cli, flags):
    status, out, err = cli("deal", "--puzzle=day7", "--seed=1", *flags)
    hands, bids = zip(*map(str.split, out.splitlines()), strict=True)
    assert (status, err) == (0, "")
    assert len(set(hands)) == len(hands) <= 1000
    assert max(map(int, bids)) <= 1000
    if flags:
        mistakes = [(False, None), (True, None), *((True, each) for each in JOKER_MISTAKES)]
        totals = [camel_total(out, *each) for each in mistakes]
        assert len(set(totals)) == len(totals)


@pytest.mark.parametrize("flags", [(), ("--tricky",)])
def test_a_file_for_eulers_problem_has_no_tie_or_low_ace_and_its_answer_varies(cli, flags):
    texts = [cli("deal", "--puzzle=euler54", f"--seed={seed}", *flags).out for seed in (1, 2, 3)]
    for text in texts:
        right = poker_wins(text)
        assert poker_wins(text, "splits-counted-as-wins") == poker_wins(text, "no-wheel") == right
        assert poker_wins(text, "other-player") == text.count("\n") - right
    assert len(set(map(poker_wins, texts))) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rules=poker"], "give --count"),
        (["--count=1"], "either --puzzle or --rules"),
        (["--puzzle=day7", "--count=1001"], "1000 lines at most"),
        (["--rules=joker", "--count=1"], "did you mean camel-joker?"),
        (["--rules=poker", "--count=1", "--players=11"], "serves 1 to 10"),
        (["--rules=camel", "--count=1", "--players=2"], "one hand a line"),
        (["--rules=camel", "--count=1", "-o", "a.parquet"], "writes plain lines"),
        (["--rules=camel", "--count=1", "-o", "hands.duckdb"], "is a DuckDB database"),
    ],
)
def test_an_impossible_deal_is_a_usage_error(cli, arguments, message):
    make_database()
    status, out, err = cli("deal", *arguments)
    assert status == 2
    assert out == ""
    assert message in err
