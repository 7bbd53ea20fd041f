"""The names of the seats round a table, from the blinds and the button."""

from functools import lru_cache


@lru_cache(maxsize=1 << 12)
def positions(
    players: tuple[int, ...],
    button: int | None,
    small: int | None,
    big: int | None,
    spent: tuple[int, ...] = (),
) -> dict[int, str]:
    """Name the position of each of the `players` dealt in.

    `small` and `big` posted the first such blinds. The `spent` are all in for the ante, and so post
    none. A dead button is None, or the last player before it.
    """
    if button is None and small is None and big is None:
        return {}
    if small is not None:
        following = _after(players, small)[0]
        if following == big or following in spent or len(players) == 2:
            return _named(_after(players, _before(players, small)), blinds=2)
        if big is None:  # a single blind is the big one, whatever it is called
            big = small
    if len(players) == 2:
        # A lone blind on the button is a button blind.
        on_button = _before(players, big) if big is not None and big != button else button
        return _named(_after(players, _after(players, on_button or 0)[0]), blinds=2)
    if button is None:
        button = _before(players, big or 0)
        if button in spent:  # the small blind
            button = _before(players, button)
    order = _after(players, button)
    first, second = order[:2]
    if second == big or (first == small != big):
        blinds = 2
    elif first == big:
        blinds = 1
    else:  # a big blind further round was posted to join the game, or is a button blind
        blinds = 0 if first not in spent or big == button else 2 if second in spent else 1
    return _named(order, blinds)


def _after(players: tuple[int, ...], seat: int) -> list[int]:
    """Return all the players in order round the table, from the seat's left."""
    return [who for who in players if who > seat] + [who for who in players if who <= seat]


def _before(players: tuple[int, ...], player: int) -> int:
    return players[players.index(player) - 1]


def _named(order: list[int], blinds: int) -> dict[int, str]:
    names = ("BTN", "BB") if len(order) == 2 else _names(len(order), blinds)
    return dict(zip(order, names, strict=True))


def _names(players: int, blinds: int) -> tuple[str, ...]:
    others = players - blinds
    late = ["LJ", "HJ", "CO", "BTN"][4 - min(others, 4 if others > 4 else 3) :]
    early = [f"UTG+{n}" if n else "UTG" for n in range(others - len(late))]
    return (*["SB", "BB"][2 - blinds :], *early, *late)
