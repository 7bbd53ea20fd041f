"""When a history was played."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

EPOCH, MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)
UTC_EPOCH = EPOCH.replace(tzinfo=UTC)
YEARS = range(1000, 9999)  # any zone leaves these within what can be stored and shown
# As PokerStars names them. Each follows its region's summer time.
REGIONS = {
    "NT": "America/St_Johns",
    "AT": "America/Halifax",
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AKT": "America/Anchorage",
    "HT": "Pacific/Honolulu",
    "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "AWT": "Australia/Perth",
    "ACT": "Australia/Adelaide",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
# Each of these means several regions. The usual one is first, and `FIXED` has its offset.
SHARED = {
    "CST": ("America/Chicago", "Asia/Shanghai"),
    "PST": ("America/Los_Angeles", "Asia/Manila"),
    "IST": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
}
# By their hours ahead of UTC. CCT is China's.
FIXED = {
    name: hours
    for hours, names in {
        -10: "HST",
        -9: "AKST HDT",
        -8: "PST AKDT",
        -7: "MST PDT",
        -6: "CST MDT",
        -5: "EST CDT",
        -4: "AST EDT",
        -3.5: "NST",
        -3: "ADT",
        -2.5: "NDT",
        -2: "BRST",
        0: "UTC GMT Z",
        1: "BST WEST MEZ",
        2: "CEST MESZ SAST",
        3: "EEST",
        4: "MSD",
        5.5: "IST",
        7: "ICT WIB",
        8: "AWST CCT HKT SGT PHT",
        9: "JST KST",
        9.5: "ACST",
        10: "AEST",
        10.5: "ACDT",
        11: "AEDT",
        12: "NZST",
        13: "NZDT",
    }.items()
    for name in names.split()
}
OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])([01]?[0-9])(?::?([0-5][0-9]))?")

Moments = tuple[int, ...]  # in microseconds from 1970


def in_utc(written: datetime, zone: str = "") -> tuple[int, bool]:
    """Return a time in microseconds from 1970, and whether it is in UTC.

    A time with no offset and no known zone stays as it is written.
    """
    if written.tzinfo is UTC and written.year in YEARS:
        return (written - UTC_EPOCH) // MICROSECOND, True
    known = moments(written, zone)
    return known[0] if known else (written - EPOCH) // MICROSECOND, bool(known)


def moments(written: datetime, zone: str) -> Moments:
    """Return the moments in UTC that a local time may mean.

    There are none if the zone is unknown, and two in the hour that comes twice.
    """
    if written.year not in YEARS:
        raise ValueError(f"no hand was played in the year {written.year}")
    if not (known := written.tzinfo or _only_region(written, zone) or _zone(zone)):
        return ()
    local = written.replace(tzinfo=None)
    first, second = known.utcoffset(local), known.utcoffset(local.replace(fold=1))
    offsets = [first] if first == second else [first, second]
    return tuple((local - EPOCH - (offset or timedelta())) // MICROSECOND for offset in offsets)


def agreed(surer: Moments, other: Moments) -> int:
    """Return the moment that fits a time given in two zones, at least one of which is known."""
    return next((moment for moment in surer if moment in other), (surer or other)[0])


def is_guessed(written: datetime, zone: str) -> bool:
    """Say whether several regions share this zone's name, and the date does not tell which."""
    return zone.upper() in SHARED and not _only_region(written, zone)


def _only_region(written: datetime, zone: str) -> ZoneInfo | None:
    """Find the one region that calls its time so on that date. In August, only China has CST."""
    regions = map(ZoneInfo, SHARED.get(zone.upper(), ()))
    fitting = [region for region in regions if region.tzname(written) == zone.upper()]
    return fitting[0] if len(fitting) == 1 else None


@lru_cache(maxsize=64)
def _zone(name: str) -> tzinfo | None:
    short = name.strip().upper()
    if short in FIXED:
        return timezone(timedelta(hours=FIXED[short]))
    if found := OFFSET.fullmatch(short):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    try:
        return ZoneInfo(REGIONS.get(short, name)) if name else None
    except (KeyError, ValueError, OSError):
        return None
