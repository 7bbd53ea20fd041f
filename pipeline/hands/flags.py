"""--column and --pattern: whether they are well written, and whether they fitted a file."""

from collections.abc import Collection

from pipeline.errors import UsageError
from pipeline.hands.tables.pattern import parse_pattern
from pipeline.hands.tables.roles import role_of
from pipeline.options import Options
from pipeline.words import quoted

NO_FIT = {
    "--column": "no table has all of those columns, each named once; check them against its header",
    "--pattern": "no line near the top of a file has that layout; check it against one",
}


def check_flags(options: Options) -> None:
    """Raise UsageError if a flag is ill written."""
    seen = set()
    for flag in options.columns:
        name, _, wanted = flag.partition("=")
        role = role_of(name.strip())
        if not role or not wanted.strip():
            raise UsageError(
                f"--column: found {quoted(flag)}, expected ROLE=COLUMNS, such as board=1-5; a role "
                "is cards, bid, board, flop, turn, river, deal, player, or player1, player2..."
            )
        if (key := (role.name, role.seat, role.part)) in seen:
            raise UsageError(f"--column: {name} is given twice; list its columns once, as a,b")
        seen.add(key)
    if len({bool(seat) for name, seat, _ in seen if name == "cards"}) > 1:
        raise UsageError("--column: give either cards, or player1, player2 and so on")
    if options.pattern is not None:
        parse_pattern(options.pattern)


def require_flags_fit(options: Options, fitted: Collection[str]) -> None:
    """Raise UsageError if a flag that was given is not among those that fitted some file."""
    for flag, value in options.flags.items():
        if flag not in fitted:
            raise UsageError(f"{flag} {value} fits no file: {NO_FIT[flag]}")
