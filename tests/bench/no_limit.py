"""Seeded hands of no-limit hold'em, for the benchmark: pokerkit would take an hour over a million.

The chances are set to match real tournaments: about seven players and 18 actions a hand, a
showdown in a third of hands, and an all-in before the river in one of seven.
"""

from phevaluator._pheval import evaluate_7cards

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
BOARD_CARDS = (0, 3, 4, 5)


class Hand:
    """Players are numbered from the small blind. A step is what, who, the chips added, the
    player's total on the street, the bet that they faced, and whether they are all in."""

    def __init__(self, rng, stacks, big_blind, ante=0):
        self.rng, self.stacks, self.big_blind = rng, stacks, big_blind
        self.players = range(len(stacks))
        self.codes = rng.sample(range(52), 5 + 2 * len(stacks))
        self.left, self.bets, self.won = list(stacks), [0] * len(stacks), [0] * len(stacks)
        self.steps, self.folded, self.street = [], {}, 0
        for who in self.players if ante else ():
            self._put("ante", who, ante)
        self.bets = [0] * len(stacks)
        self._put("small", 0, big_blind // 2)
        self._put("big", 1, big_blind)
        for self.street in range(4):
            self.steps.append(("deal", self.street, 0, 0, 0, False))
            self._bet()
            if len(self.live) == 1:
                break
        self._pay_out()

    @property
    def live(self):
        return [who for who in self.players if who not in self.folded]

    def board(self, street):
        return [CARDS[code] for code in self.codes[: BOARD_CARDS[street]]]

    def hole(self, who):
        return [CARDS[code] for code in self.codes[5 + 2 * who : 7 + 2 * who]]

    def _put(self, what, who, chips):
        chips, faced = min(chips, self.left[who]), max(self.bets)
        self.left[who] -= chips
        self.bets[who] += chips
        self.steps.append((what, who, chips, self.bets[who], faced, not self.left[who]))

    def _bet(self):
        order = [*self.players[2:], 0, 1] if self.street == 0 else list(self.players)
        waiting, step = order, self.big_blind
        while waiting and len(self.live) > 1:
            who, *waiting = waiting
            high, chance = max(self.bets), self.rng.random()
            due, rivals = high - self.bets[who], [w for w in self.live if w != who and self.left[w]]
            if who in self.folded or not self.left[who] or not (due or rivals):
                continue
            may_raise = step and any(self.left[w] + self.bets[w] > high for w in rivals)
            if chance < (0.11 if due else 0.3) and self.left[who] > due and may_raise:
                size = max(step, self.rng.randint(2, 5) * self.big_blind // 2 * (self.street + 1))
                is_shove = self.rng.random() < 0.1
                self._put("raise" if high else "bet", who, due + size * (1000 if is_shove else 1))
                # An all-in for less than a full raise lets no one raise again.
                step = self.bets[who] - high if self.bets[who] - high >= step else 0
                at = order.index(who)
                waiting = order[at + 1 :] + order[:at]
            elif due and chance > (0.5 if self.street or self.bets[who] else 0.25):
                self.folded[who] = self.street
                self._put("fold", who, 0)
            else:
                self._put("call" if due else "check", who, due)
        if uncalled := max(self.bets) - sorted(self.bets)[-2]:
            self._put("return", self.bets.index(max(self.bets)), -uncalled)
        self.bets = [0] * len(self.bets)

    def _pay_out(self):
        paid = [stack - left for stack, left in zip(self.stacks, self.left, strict=True)]
        order = {
            who: evaluate_7cards(*self.codes[:5], *self.codes[5 + 2 * who : 7 + 2 * who])
            for who in self.live
        }
        done = 0
        for cap in sorted({paid[who] for who in order}):
            pot = sum(min(chips, cap) for chips in paid) - done
            best = min(order[who] for who in order if paid[who] >= cap)
            winners = [who for who in order if paid[who] >= cap and order[who] == best]
            for who in winners:
                self.won[who] += pot // len(winners)
            self.won[winners[0]] += pot % len(winners)
            done += pot
