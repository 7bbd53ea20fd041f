"""What can be wrong with a history, or with a file of them."""

from enum import StrEnum


class Why(StrEnum):
    """The reason why a history was left out. Users see these words."""

    CUT_SHORT = "cut short"
    CANCELLED = "cancelled"
    UNKNOWN_GAME = "an unknown game"
    UNBALANCED = "its chips do not add up"
    UNKNOWN_LINE = "a line that is not understood"
    BLANK_NAMES = "the players' names are blank"
    BAD_CARDS = "impossible cards"
    TOO_LONG = "over 1 MiB"
    OUT_OF_RANGE = "an amount that cannot be stored"
    UNFORESEEN = "an unexpected failure"


class Omitted(Exception):
    """The history cannot be scored. The rest of its file still loads."""

    def __init__(self, why: Why, detail: str = "") -> None:
        super().__init__(f"{why}: {detail}" if detail else str(why))
        self.why, self.detail = why, detail


class Malformed(Exception):
    """The history breaks its format's specification, and is a bad line. The text names the fix."""


class Damaged(Exception):
    """The file cannot be cut into histories. The text names the fix."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line
