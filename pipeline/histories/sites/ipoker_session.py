"""What the header of an iPoker session says of its hands: their game, table and tournament."""

import json
import re
from collections import defaultdict
from functools import lru_cache

from pipeline.histories.amounts import CENT, CURRENCIES, SIGN, read_in_any_locale
from pipeline.histories.builder import Builder
from pipeline.histories.faults import Omitted, Why
from pipeline.histories.prices import NOTHING, UNKNOWN, Price, award, total
from pipeline.histories.record import Betting
from pipeline.words import quoted

# The game's name is left out by some clients, and the betting's is translated by some.
GAME_TYPE = re.compile(
    r"(?i)(?P<game>.*?) ?\b(?P<betting>NL|SL|БЛ|PL|LP|FL|L|(?:\w+ )?limit)\b(.*)"
)
GAMES = {
    r"(texas )?hold.?em": "holdem",
    r"six plus hold.?em": "short-deck",
    r"(\d card )?omaha": "omaha",
    r"(\d card )?omaha hi.?low?": "omaha-hi-lo",
    r"": "",
}
BETTINGS = {
    **dict.fromkeys(["nl", "sl", "бл", "no limit"], Betting.NO_LIMIT),
    **dict.fromkeys(["pl", "lp", "pot limit"], Betting.POT_LIMIT),
}
# A sum has any mark of its currency before or after it, even one that was saved wrongly.
SUM = re.compile(r"\D*?(\d(?:.*\d)?)\D*")
MONEY = re.compile(
    rf"({SIGN}|[A-Z]{{3}}|\ufffd)? ?(\d[\d.,' \u202f]*?) ?({SIGN}|[A-Z]{{3}}|\ufffd)?"
)
CODE = re.compile("[A-Z]{3}")
NUMBER_IN_TABLE_NAME = re.compile(r"\(#(\d+)\)|, (\d{5,})")
FIRST_NEW_CLIENT = 20


@lru_cache(maxsize=1 << 14)
def read_sum(text: str) -> int:
    found = SUM.fullmatch(text)
    return read_in_any_locale(found[1] if found and "-" not in text else text)


class Session:
    def __init__(self, header: str) -> None:
        self._fields = fields = defaultdict(str, json.loads(header))
        self.hero = fields["nickname"]
        self.is_tournament = any(
            fields[tag] for tag in ("tournamentcode", "tournamentname", "buyin")
        )
        version = fields["client_version"].partition(".")[0][:3]
        self.is_old_client = fields["uncalled_bet_enabled"] != "true" and not (
            version.isdecimal() and int(version) >= FIRST_NEW_CLIENT
        )

    def describe(self, hand: Builder) -> None:
        """Tell the builder all that the header says. The rules are "" if it names no game."""
        history, fields = hand.history, self._fields
        history.rules, history.betting, stakes = _game(fields["gametype"])
        history.table_name = fields["tablename"] or None
        history.is_play_money = fields["mode"] != "real" if fields["mode"] else None
        hand.size_table(fields["tablesize"])
        if self.is_tournament:
            self._describe_tournament(hand)
            return
        history.chip = CENT
        if not history.is_play_money:
            history.currency = self._currency(stakes, "tablecurrency") or "chips"
        blinds = stakes.partition("Ante")[0].split("/")
        if len(blinds) == 2 and history.betting is not Betting.LIMIT:  # which names its bets
            history.big_blind = read_sum(blinds[1].strip()) or None

    def _describe_tournament(self, hand: Builder) -> None:
        fields = self._fields
        number = NUMBER_IN_TABLE_NAME.search(fields["tablename"])
        hand.history.tournament = (
            fields["tournamentcode"]
            or (number and (number[1] or number[2]))
            or fields["sessioncode"]
        )
        hand.history.rake = 0
        cost, spent = self.price(fields["buyin"]), self.price(fields["totalbuyin"])
        cost = spent if cost == UNKNOWN or not cost.amount else cost
        hand.enter(cost, fields["tournamentname"] or None)
        # Each entry has its own code. Old clients, which had no re-entries, change it by the table.
        entry = fields["sessioncode"] if fields["tournamentcode"] else ""
        if cost.amount and (more := (spent.within(cost.currency) or 0) - cost.amount) > 0:
            hand.rebuy(self.hero, cost._replace(amount=more), entry)
        is_placed = (
            fields["place"].isdecimal() and len(fields["place"]) < 9 and int(fields["place"])
        )
        if is_placed:
            hand.finish(self.hero, int(fields["place"]), self.price(fields["win"]), entry)
        else:
            hand.finish(self.hero, None, UNKNOWN, entry)

    def price(self, text: str) -> Price:
        """Read a sum such as `€5,69 + €5,69 + €1,12`, or a ticket's name."""
        parts = [MONEY.fullmatch(part.strip()) for part in text.split("+")]
        try:
            if not all(parts):
                return award(text)
            amounts = [read_in_any_locale(part[2]) for part in parts if part]
        except Omitted:
            return UNKNOWN
        currency = "chips" if self._fields["mode"] == "play" else self._currency(text)
        return total(Price(amount, currency) for amount in amounts) if any(amounts) else NOTHING

    def _currency(self, text: str, tag: str = "tournamentcurrency") -> str | None:
        """Name the currency of a sum. `<currency>` comes last, because it is the account's."""
        stated = self._fields[tag] if CODE.fullmatch(self._fields[tag]) else None
        mark = re.search(f"{SIGN}|{CODE.pattern}", text)
        if not mark or (mark[0] == "$" and stated in ("CAD", "AUD")):
            return stated or self._fields["currency"] or None
        return CURRENCIES.get(mark[0], mark[0])


session_of = lru_cache(maxsize=64)(Session)


@lru_cache(maxsize=64)
def _game(game_type: str) -> tuple[str, Betting, str]:
    """Give the rule set, the betting and the stakes of a text such as `Holdem NL €0,25/€0,50`."""
    if found := GAME_TYPE.fullmatch(game_type):
        for name, rules in GAMES.items():
            if re.fullmatch(name, found["game"].lower()):
                return rules, BETTINGS.get(found["betting"].lower(), Betting.LIMIT), found[3]
    raise Omitted(Why.UNKNOWN_GAME, quoted(game_type))
