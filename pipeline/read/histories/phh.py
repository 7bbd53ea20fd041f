"""One PHH hand history: who reached the showdown, and with which cards."""

import re
import tomllib
from typing import NamedTuple

RULES_OF_VARIANT = {"NT": "holdem", "FT": "holdem", "NS": "short-deck", "PO": "omaha"}
PLAYER = re.compile(r"p([1-9][0-9]{0,3})")


class Skipped(Exception):
    """The history is sound, but is no showdown that we can score."""


class Malformed(Exception):
    pass


class Showdown(NamedTuple):
    rules: str
    board: str
    players: list[tuple[str, str]]  # name and cards
    hand_id: str | None


def parse_history(text: str) -> Showdown:
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        what = re.sub(r" \(at .*\)$", "", str(error))
        raise Malformed(f"the history is not valid TOML ({what}); correct or remove it") from None
    for name, value in keys.items():
        if isinstance(value, dict) and "actions" in value:
            raise Malformed(f"found a history under {name[:60]!r}; expected a header such as [2]")
    variant, actions, names = keys.get("variant"), keys.get("actions"), keys.get("players", [])
    if not isinstance(variant, str):
        raise Malformed("the history has no variant; expected one such as variant = 'NT'")
    if variant not in RULES_OF_VARIANT:
        raise Skipped("of an unsupported variant")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise Malformed("the history has no actions; expected a list of strings")
    if not isinstance(names, list):
        raise Malformed("players is not a list; expected a list of names")
    board, live = _play(actions)
    players = [
        (str(names[n - 1]).strip() if n <= len(names) else "", n, cards) for n, cards in live
    ]
    return Showdown(
        RULES_OF_VARIANT[variant],
        board,
        [(name or f"Player {number}", cards) for name, number, cards in players],
        str(keys["hand"]) if "hand" in keys else None,
    )


def _play(actions: list[str]) -> tuple[str, list[tuple[int, str]]]:
    board, shown, unanswered = "", False, False
    held: dict[int, str] = {}
    folded = set()
    for action in actions:
        match action.partition("#")[0].split():
            case ["d", "dh", player, cards]:
                held[_number(player)] = held.get(_number(player), "") + cards
            case ["d", "db", cards]:
                board, unanswered = board + cards, False
            case [player, "f"]:
                folded.add(_number(player))
                unanswered = False
            case [player, "sm", *cards] if len(cards) < 2:
                shown, number = True, _number(player)
                held[number] = _revealed(player, held.get(number, "?"), "".join(cards))
            case [player, "cc" | "cbr" | "pb" | "sd" as verb, *_]:
                held.setdefault(_number(player), "?")
                unanswered = verb == "cbr"
            case []:
                pass
            case _:
                raise Malformed(f"the action {action[:60]!r} is not PHH; expected one like 'p1 cc'")
    live = sorted((number, cards) for number, cards in held.items() if number not in folded)
    if len(live) < 2 or not board or not (shown or (len(board) >= 10 and not unanswered)):
        raise Skipped("with no showdown")
    if "?" in board or any("?" in cards for _, cards in live):
        raise Skipped("with unknown cards")
    return board, live


def _number(player: str) -> int:
    match = PLAYER.fullmatch(player)
    if not match:
        raise Malformed(f"an action is by {player[:60]!r}; expected a player such as p1")
    return int(match[1])


def _revealed(player: str, dealt: str, shown: str) -> str:
    if shown in ("", "-") or set(shown) == {"?"}:
        return dealt
    if "?" in dealt:
        return shown
    if not {card for card in _cards(shown) if "?" not in card} <= _cards(dealt):
        raise Malformed(f"{player} was dealt {dealt[:20]!r} but shows {shown[:20]!r}; correct one")
    return dealt


def _cards(text: str) -> set[str]:
    return set(re.findall("..", text.upper().replace("10", "T")))
