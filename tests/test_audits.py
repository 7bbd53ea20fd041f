"""Each query of tests/audits/ is silent on a sound database, and reports its kinds of damage."""

import duckdb
import pytest

from tests.helpers import AUDITS, DATA, DEALS, EXAMPLE, fill, set_up_once, write

# A statement for each branch of each audit. It names the private tables without their schema.
DAMAGE = {
    "actions_sum_to_paid": [
        "update actions set amount = amount + 1 where step = 1",
        "delete from player_hands where seat = 1",
    ],
    "histories_are_accounted_for": [
        "delete from histories where line = 1",
        "update files set rejected = rejected + 1",
    ],
    "no_orphans": [
        "insert into bids select * replace (999 as file_id) from bids",
        "create table added_later as select 999 as file_id",
        "insert into ranks select * replace (999 as rules_id) from ranks",
        "delete from ranks",
        "insert into seats select * replace (seat_key + (1::bigint << 40) as seat_key, "
        "null as rules_id) from seats",
        "insert into rule_sets select * replace (999 as rules_id) from rule_sets",
    ],
    "nothing_twice": [
        "insert into bids from bids",
        "insert into files select * replace (999 as file_id) from files where source = 'a.txt'",
        "insert into rule_sets select * replace (999 as rules_id) from rule_sets",
    ],
    "pots_sum_to_the_pot": [
        "update player_hands set paid = paid + 1",
        "update histories set is_judged = not is_judged",
        "update pots set amount = amount + 1",
    ],
    "rake_paid_sums_to_the_rake": ["update histories set rake = rake + 1"],
    "ranks_follow_the_keys": ["update ranks set rank = rank + 1"],
    "shares_add_up": [
        "update results set share = share / 2",
        "delete from seats where _pipeline.seat(seat_key) != 1",
    ],
    "sources_count_their_hands": ["delete from bids where line = 1"],
    "standings_match_showdowns": ["update standings set wins = 0", "delete from standings"],
    "stats_are_plays_grouped": [
        "create table was as from main.stats; "
        "create or replace view main.stats as from _pipeline.was offset 1",
        "create table was as from main.stats; "
        "create or replace view main.stats as from _pipeline.was "
        "union all select * replace ('Nobody' as player) from _pipeline.was",
    ],
    "totals_match_rankings": [
        "update scorings set winnings = winnings + 1",
        "update files set hands = hands + 1",
    ],
}


@set_up_once
def sound():
    fill(write("a.txt", EXAMPLE), write("b.txt", DEALS), DATA / "histories/pokerstars.txt")


def test_every_audit_is_tried():
    assert DAMAGE.keys() == AUDITS.keys()


@pytest.mark.parametrize(
    ("audit", "damage"), [(audit, damage) for audit in DAMAGE for damage in DAMAGE[audit]]
)
def test_an_audit_notices_damage(sound, audit, damage):
    with duckdb.connect("hands.duckdb") as db:
        assert db.execute(AUDITS[audit]).fetchall() == []
        db.execute(f"use _pipeline; {damage}; use main")
        assert db.execute(AUDITS[audit]).fetchall() != []
