"""Random changes to a folder of exports. FUZZ=50 goes on 50 times as long.

All that was ever known must still be there, apart from what was deleted and pruned, or named.
"""

import os
import random
import shutil

import pytest

from tests.helpers import ask, audit, make_database, write
from tests.histories.one_hand import phh, stars

TURNS = 14 * int(os.environ.get("FUZZ", "1"))
CARDS = {"Ann": "Ah Kh", "Bob": "7c 2d"}


def as_stars(number, viewer):
    text = stars(number, viewer or "Ann", CARDS[viewer or "Ann"], stack=200 + number)
    return text if viewer else text.replace("Dealt to Ann [Ah Kh]\n", "")


def as_phh(number, viewer):
    text = phh(number, "AhKh" if viewer == "Ann" else "????", stack=200 + number)
    return text.replace("p1 ????", "p1 7c2d") if viewer == "Bob" else text


def facts_of(hands):
    """Ann's stack tells a hand's number. A file is its numbers, each with whose cards it shows.

    A fact is a number and a player whose cards are known, or None for the hand itself.
    """
    return {(number, who) for number, viewer in hands.items() for who in (None, viewer)}


class Folder:
    """The exports on the disk, which change at random."""

    def __init__(self, rng, writer):
        self.rng, self.writer, self.files = rng, writer, {}

    def some_hands(self, turn):
        start, viewer = self.rng.randrange(2 * turn + 4), self.rng.choice(["Ann", "Bob", None])
        return dict.fromkeys(range(start, start + self.rng.randint(1, 5)), viewer)

    def text(self, hands):
        return "".join(self.writer(number, viewer) for number, viewer in hands.items())

    def change(self, turn):
        rng, files = self.rng, self.files
        name = f"in/{rng.randrange(5)}.txt"
        other = rng.choice(sorted(files)) if files else name
        what = rng.choice(["write", "write", "grow", "truncate", "poorer", "rename", "delete"])
        if what == "write" or not files:
            files[name] = self.some_hands(turn)
        elif what == "grow":
            files[other] = files[other] | {max(files[other]) + 1: rng.choice(["Ann", None])}
        elif what == "truncate":
            hands = list(files[other].items())
            files[other] = dict(rng.choice([hands[:2], hands[-2:]]))
        elif what == "poorer":
            files[other] = dict.fromkeys(files[other], rng.choice(["Bob", None]))
        elif what == "rename":
            files[name] = files.pop(other)
        else:
            del files[other]

    def save(self):
        shutil.rmtree("in", ignore_errors=True)
        os.mkdir("in")
        for name, hands in self.files.items():
            write(name, self.text(hands))


def stored_facts():
    """Give the facts in each source's own rows, whether or not they are the copy that counts."""
    rows = ask("""
        select source, max(stack)::int - 200, list(player) filter (cards > 0)
        from _pipeline.player_hands join _pipeline.files using (file_id) group by source, line""")
    facts = {}
    for source, number, shown in rows:
        facts.setdefault(source, set()).update((number, who) for who in [None, *(shown or ())])
    return facts


def counted_facts():
    """Give the facts as a user sees them, and each hand's number as often as it counts."""
    rows = ask("""
        select max(stack)::int - 200, list(player) filter (cards is not null)
        from player_hands group by source, line order by 1""")
    facts = {(number, who) for number, shown in rows for who in [None, *(shown or ())]}
    return facts, [number for number, _ in rows]


@pytest.mark.parametrize("writer", [as_stars, as_phh])
def test_all_that_was_ever_known_stays_unless_it_is_deleted_and_pruned_or_named(cli, writer):
    rng = random.Random(writer.__name__)
    folder, known, done = Folder(rng, writer), set(), set()
    make_database()
    for turn in range(TURNS):
        for _ in range(3):
            folder.change(turn)
        folder.save()
        before = stored_facts()
        what = ["run", "stdin", "run", "prune", "run", "stdin", "forget"][turn % 7]
        if what == "forget":
            named, seen = [rng.choice(sorted(before))], []
            assert cli("forget", *named).status == 0
        elif what == "stdin":
            named, seen = [], [folder.some_hands(turn)]
            assert cli("run", "-", stdin=folder.text(seen[0]).encode()).status == 0
        else:
            deleted = [
                name for name in before if name.endswith(".txt") and name not in folder.files
            ]
            named, seen = deleted if what == "prune" else [], folder.files.values()
            cli("run", "in", *(["--prune"] if what == "prune" else []))
        may_go = {fact for name in named for fact in before[name]}
        may_go -= {fact for name, facts in before.items() if name not in named for fact in facts}
        must_stay = (known - may_go).union(*map(facts_of, seen))

        now, numbers = counted_facts()
        assert must_stay <= now <= must_stay | may_go, (turn, what)
        assert len(numbers) == len(set(numbers)), "no hand counts twice"
        done |= {what} if known != now else set()
        known = now
    assert done >= {"run", "stdin"}
    audit()
