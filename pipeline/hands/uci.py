"""The UCI Poker Hand layout: perhaps an id, five pairs of suit and rank, perhaps a class."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from pipeline.cards import CODES, RANKS
from pipeline.hands.batch import Hands
from pipeline.hands.bids import whole_number
from pipeline.hands.cards import check_deck, check_repeats
from pipeline.hands.entry import BadLine, Entry, Game, as_json
from pipeline.hands.evidence import require_lines_of_hands
from pipeline.hands.game import choose_rules
from pipeline.hands.line import without_comment
from pipeline.hands.lines import read_each
from pipeline.hands.tables.header import Header
from pipeline.options import Options
from pipeline.rules import builtin
from pipeline.sources.findings import Findings
from pipeline.sources.source import Line, Source
from pipeline.spelling import words_in
from pipeline.words import quoted

UCI_SUITS, UCI_RANKS = "HSDC", "A" + RANKS[:-1]  # Each is numbered from 1.
FIELDS = [("suit", range(1, 5)), ("rank", range(1, 14))] * 5 + [("class", range(10))]


def read_uci(
    batches: Iterable[Iterable[Line]],
    sample: list[str],
    header: Header | None,
    source: Source,
    options: Options,
    findings: Findings,
) -> Iterator[Hands]:
    rows = [words_in(without_comment(line)) for line in sample]
    width = max((11, 10, 12), key=Counter(map(len, rows)).__getitem__)
    has_id = width == 12 or (width == 11 and _starts_with_id(rows, header))
    poker = builtin("poker").shape
    game = Game(choose_rules(options, lambda shape: shape == poker, bids=False, suited=True))
    read = partial(_read_row, game=game, width=width, has_id=has_id)
    if not source.must_be_tried:
        require_lines_of_hands(sample, 0, read, options, fewest_of_digits=1)
    return (read_each(lines, read, game, findings) for lines in batches)


def _starts_with_id(rows: list[list[str]], header: Header | None) -> bool:
    """Eleven fields are an id and the cards, or the cards and a class."""

    def are_cards(words: list[str]) -> bool:
        return all(whole_number(w) in valid for w, (_, valid) in zip(words, FIELDS, strict=False))

    without = sum(are_cards(row[:10]) for row in rows if len(row) == 11)
    with_id = sum(are_cards(row[1:]) for row in rows if len(row) == 11)
    is_named_so = header is not None and header.names[0].lower() in ("", "id", "index")
    return with_id > without or (with_id == without and is_named_so)


def _read_row(text: str, game: Game, width: int, has_id: bool) -> Entry:
    words = words_in(without_comment(text))
    if len(words) != width:
        raise BadLine(f"found {len(words)} fields, expected {width}, as in most UCI rows here")
    extra = {"id": words.pop(0)} if has_id else {}
    numbers = []
    for field, (word, (name, valid)) in enumerate(zip(words, FIELDS, strict=False), 1 + has_id):
        number = whole_number(word)
        if number is None or number not in valid:
            expected = f"a {name} from {valid[0]} to {valid[-1]}"
            raise BadLine(f"found {quoted(word)} in field {field}, expected {expected}")
        numbers.append(number)
    pairs = zip(numbers[0:10:2], numbers[1:10:2], strict=True)
    hand = bytes(CODES[UCI_RANKS[rank - 1] + UCI_SUITS[suit - 1]] for suit, rank in pairs)
    check_deck(hand, game)
    check_repeats(hand, game)
    if len(numbers) > 10:
        extra["label"] = str(numbers[10])
    return Entry([hand], extras=[as_json(extra)] if extra else ())
