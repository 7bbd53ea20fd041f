"""A seeded game of hold'em that writes its history, and notes each decision and flag as it goes.

It states in plain Python what `decisions` and `plays` state in SQL.
"""

from collections import defaultdict

POSITIONS = ["SB", "BB", "UTG", "HJ", "CO", "BTN"]  # in the order of acting after the flop
STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
CBETS = {"flop": "cbet", "turn": "cbet_turn", "river": "cbet_river"}


class Hand:
    """Each player is named for their position."""

    def __init__(self, number, rng):
        self.rng, count = rng, rng.randint(2, 6)
        self.names = ["BB", "BTN"] if count == 2 else [*POSITIONS[:2], *POSITIONS[8 - count :]]
        self.stacks = {name: rng.choice([5, 7, 20, 60, 200, 200, 500]) for name in self.names}
        self.left, self.bets, self.live = dict(self.stacks), defaultdict(int), list(self.names)
        self.decisions, self.flags = [], {name: {} for name in self.names}
        self.spots, self.openers, self.is_limped = [], [], False  # a spot for each decision
        self.depths = {}  # of each player, at their first decision
        self.deck = rng.sample([r + s for r in "23456789TJQKA" for s in "cdhs"], 5 + 2 * count)
        self.lines = [
            f"PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2025/01/15 20:00:00 ET",
            f"Table 'Home' 6-max Seat #{count} is the button",
            *(f"Seat {n}: {p} (${self.stacks[p]} in chips)" for n, p in enumerate(self.names, 1)),
        ]
        first, self.aggressor, self.cbettor = self.post_blinds(), None, None
        for street, cards in STREETS.items():
            if len(self.live) > 1:
                if cards:
                    self.lines.append(f"*** {street.upper()} *** [{' '.join(self.deck[:cards])}]")
                    self.note_all("saw_flop", lambda name: name in self.live)
                self.bet_round(street, 0 if cards else first)
        self.end()

    @property
    def pot(self):
        return sum(self.stacks.values()) - sum(self.left.values())

    def pay(self, name, words, chips, live):
        self.left[name] -= chips
        self.bets[name] += live
        self.lines.append(f"{name}: {words}{' and is all-in' * (not self.left[name])}")

    def post_blinds(self):
        """Gives who acts first."""
        for name in self.names if self.rng.random() < 0.3 else ():
            self.pay(name, "posts the ante $1", 1, 0)
        self.pay("SB" if "SB" in self.names else "BTN", "posts small blind $1", 1, 1)
        self.pay("BB", "posts big blind $2", 2, 2)
        extra = self.rng.random() if len(self.names) > 3 else 1
        if extra < 0.15:
            self.pay(self.names[2], "posts straddle $4", 4, 4)
            return 3
        if extra < 0.3:
            self.pay("CO", "posts small & big blinds $3", 3, 2)
        elif extra < 0.4:
            self.pay("CO", "posts small blind $1", 1, 0)
        return self.names.index("BB") + 1

    def bet_round(self, street, first):
        self.raisers, self.callers, self.acted, self.is_steal = [], 0, defaultdict(list), False
        waiting = (self.names * 2)[first:][: len(self.names)]
        while waiting and len(self.live) > 1:
            name = waiting.pop(0)
            price = max(self.bets.values(), default=0) - self.bets[name]
            rivals = [other for other in self.live if other != name and self.left[other]]
            if name in self.live and self.left[name] and (rivals or price):
                self.decide(street, name, price, rivals)
                if self.acted[name][-1] in ("bet", "raise"):
                    waiting = (self.names * 2)[self.names.index(name) + 1 :][: len(self.names) - 1]
        second, most = sorted([0, 0, *self.bets.values()])[-2:]
        self.left[max(self.names, key=self.bets.__getitem__)] += most - second
        self.bets.clear()
        self.aggressor = self.raisers[-1] if self.raisers else None
        was_cbet = self.aggressor and self.flags[self.aggressor].get(CBETS.get(street))
        is_on = street == "preflop" or (was_cbet and len(self.raisers) == 1)
        self.cbettor = self.aggressor if is_on else None

    def decide(self, street, name, price, rivals):
        stack, high, chance = self.left[name], self.bets[name] + price, self.rng.random()
        can_raise = stack > price and bool(rivals)
        if can_raise and chance < (0.6 if name == self.cbettor and not price else 0.25):
            action, chips = "raise" if high else "bet", min(stack, price + max(high, 2))
        elif price:
            action, chips = ("fold", 0) if chance > 0.65 else ("call", min(price, stack))
        else:
            action, chips = "check", 0
        raised, total = action in ("bet", "raise"), self.bets[name] + chips
        is_last = all(self.names.index(other) < self.names.index(name) for other in rivals)
        self.decisions.append((
            street, name, action, chips, total if raised else None, self.pot, min(price, stack),
            stack, len(self.raisers), self.callers, len(self.live) - 1, self.aggressor, is_last,
        ))  # fmt: skip
        self.note_spot(street, name, action, chips)
        self.depths.setdefault(name, self.depth(name, self.live))
        if street == "preflop":
            self.note_preflop(name, action, raised, price, can_raise)
        else:
            self.note_postflop(street, name, action, raised, can_raise)

        words = {"raise": f"raises ${total - high} to ${total}", "fold": "folds", "check": "checks"}
        self.pay(name, words.get(action, f"{action}s ${chips}"), chips, chips)
        self.acted[name].append(action)
        self.callers = 0 if raised else self.callers + (action == "call")
        self.raisers += [name] * raised
        if action == "fold":
            self.live.remove(name)

    def note_spot(self, street, name, action, chips):
        raises, raised = len(self.raisers), action in ("bet", "raise")
        if street == "preflop":
            facing = ["limpers" if self.callers else "nothing", "a raise", "a reraise"][
                min(raises, 2)
            ]
        else:
            facing = ["nothing", "a bet", "a raise"][min(raises, 2)]
        pot = ["limped" if self.is_limped else None, "raised", "3-bet", "4-bet"]
        others = [self.left[other] + self.bets[other] for other in self.live if other != name]
        shove = raised and (chips == self.left[name] or self.bets[name] + chips >= max(others))
        opener = self.openers[0] if self.openers else None
        depth = self.depth(name, self.live)
        self.spots.append((facing, pot[min(len(self.openers), 3)], opener, depth, shove))
        if street == "preflop":
            self.openers += [name] * raised
            self.is_limped |= action == "call"

    def depth(self, name, among):
        """In big blinds."""
        return min(self.stacks[name], max(self.stacks[each] for each in among if each != name)) / 2

    def note(self, name, flag, is_chance, result):
        if is_chance:
            self.flags[name].setdefault(flag, result)

    def note_all(self, flag, result, is_chance=lambda name: True):
        for name in self.names:
            self.note(name, flag, is_chance(name), result(name))

    def note_preflop(self, name, action, raised, price, can_raise):
        flags, raises, is_first = self.flags[name], len(self.raisers), not self.acted[name]
        flags["vpip"] = flags.get("vpip") or raised or action == "call"
        flags["pfr"] = flags.get("pfr") or raised
        may_open = is_first and not raises and not self.callers
        may_steal = may_open and name in ("CO", "BTN", "SB")
        faces_steal = is_first and self.is_steal and raises == 1 and not self.callers
        self.is_steal |= may_steal and raised
        self.note(name, "limp", is_first and not raises and price, action == "call")
        self.note(name, "open_raise", may_open, raised)
        self.note(name, "steal", may_steal, raised)
        self.note(name, "fold_to_steal", faces_steal and name in ("SB", "BB"), action == "fold")
        self.note(name, "three_bet", raises == 1 and can_raise, raised)
        self.note(name, "four_bet", raises == 2 and can_raise, raised)
        self.note(name, "squeeze", raises == 1 and can_raise and self.callers, raised)
        was_opener = raises == 2 and self.raisers[0] == name
        self.note(name, "fold_to_three_bet", was_opener, action == "fold")

    def note_postflop(self, street, name, action, raised, can_raise):
        self.note(name, CBETS[street], name == self.cbettor and not self.raisers, raised)
        if street == "flop":
            last = self.aggressor
            self.note(name, "fold_to_cbet", self.raisers == [last], action == "fold")
            is_waiting = last not in (None, name) and not self.acted[last] and self.left[last]
            self.note(name, "donk", is_waiting and not self.raisers, raised)
            has_checked = "check" in self.acted[name]
            self.note(name, "check_raise", has_checked and self.raisers and can_raise, raised)

    def end(self):
        """Anyone who is left may win, whatever their cards."""
        winner, rake = self.rng.choice(self.live), self.pot // 10
        shown = self.live if len(self.live) > 1 else []
        for at, name in enumerate(shown):
            self.lines.append(f"{name}: shows [{' '.join(self.deck[5 + 2 * at :][:2])}]")
        self.lines.append(f"{winner} collected ${self.pot - rake} from pot")
        self.lines += ["*** SUMMARY ***", f"Total pot ${self.pot} | Rake ${rake}", "", ""]
        self.note_all("saw_flop", lambda name: False)
        saw_flop = {name for name in self.names if self.flags[name]["saw_flop"]}.__contains__
        self.note_all("showdown", shown.__contains__)
        self.note_all("went_to_showdown", shown.__contains__, saw_flop)
        self.note_all("won_after_flop", winner.__eq__, saw_flop)
        self.note_all("won_at_showdown", winner.__eq__, shown.__contains__)
