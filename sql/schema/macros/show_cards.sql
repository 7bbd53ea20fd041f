-- From the integer codes of pipeline/cards.py, and from strengths, back to text.
create macro _pipeline.card_name(code) as
string_split(
    '2 3 4 5 6 7 8 9 T J Q K A JK . . 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC . . . '
    '2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD . . . 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH . . . '
    '2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS', ' '
)[code];

-- The card at a position, or null if there is none or its bit in `shown` is not set.
create macro _pipeline.card_at(hand, place, shown) as
_pipeline.card_name(((hand >> (8 * place)) & 255) * ((shown >> place) & 1));

create macro _pipeline.gap(hand) as case when (hand & 255) < 14 then '' else ' ' end;

create macro _pipeline.show_some(hand, shown) as
nullif(concat_ws(
    _pipeline.gap(hand),
    _pipeline.card_at(hand, 0, shown),
    _pipeline.card_at(hand, 1, shown),
    _pipeline.card_at(hand, 2, shown),
    _pipeline.card_at(hand, 3, shown),
    _pipeline.card_at(hand, 4, shown),
    _pipeline.card_at(hand, 5, shown),
    _pipeline.card_at(hand, 6, shown)
), '');

create macro _pipeline.show_cards(hand) as _pipeline.show_some(hand, 255);

create macro _pipeline.show_best(hand, board, plays) as
concat_ws(
    _pipeline.gap(hand),
    _pipeline.show_some(hand, plays),
    _pipeline.show_some(board, plays >> 8)
);

create macro _pipeline.level(strength) as strength >> 24;

create macro _pipeline.player_name(player, seat) as coalesce(player, 'Player ' || seat);
