"""The time in a header of PokerStars' format, which may be given in two zones."""

import re
from datetime import datetime
from functools import lru_cache

from pipeline.histories.clock import SHARED, Moments, agreed, is_guessed, moments
from pipeline.histories.record import History

ZONE = r"(?:(?:UTC|GMT) ?)?[+-]\d\d?(?::?\d\d)?\b|[A-Z]*"
TIME = rf"(\d{{4}}[/-]\d\d?[/-]\d\d? (?:- )?\d\d?):(\d\d?)(?::(\d\d?))? ?\(?({ZONE})"


def read_time(history: History, times: tuple[str, ...]) -> None:
    """Set the history's time. Of the player's own zone and ET, the surer is ET."""
    is_second_surer = times[7] == "ET" or (times[7] and times[3] in SHARED)
    surer, other = (times[4:], times[:4]) if is_second_surer else (times[:4], times[4:])
    hour, minute, second, zone = surer
    try:
        known = _moments(hour, minute, second, zone)
        if len(known) == 1:
            history.played_at, history.is_utc = known[0], True
            if zone in SHARED and is_guessed(_hour(hour), zone):
                history.doubtful_zone = zone
        elif (others := _moments(*other) if other[0] else ()) or known:
            history.played_at, history.is_utc = agreed(known, others), True
        else:
            history.played_at, history.doubtful_zone = (
                _moments(hour, minute, second, "UTC")[0],
                zone,
            )
    except ValueError:  # no chips hang on it, so a time that cannot be is only unknown
        pass


def _moments(hour: str, minute: str, second: str | None, zone: str) -> Moments:
    minutes, seconds = int(minute), int(second or 0)
    if minutes > 59 or seconds > 59:
        raise ValueError("no such time")
    past = (minutes * 60 + seconds) * 10**6
    return tuple([start + past for start in _starts_of(hour, zone)])


@lru_cache(maxsize=256)
def _starts_of(hour: str, zone: str) -> Moments:
    return moments(_hour(hour), zone)


def _hour(written: str) -> datetime:
    year, month, day, hour = map(int, re.findall(r"\d+", written))
    return datetime(year, month, day, hour)
