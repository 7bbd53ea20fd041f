-- The UDF's two keys are stored in one integer, the strength. A score adds which cards play.
create or replace macro _pipeline.as_strength(type_key, card_key) as
(type_key << $LEVEL_SHIFT) + card_key;

create or replace macro _pipeline.as_score(type_key, card_key, plays) as
(_pipeline.as_strength(type_key, card_key)::bigint << $PLAYS_BITS) + plays;

create or replace macro _pipeline.type_key(strength) as strength >> $LEVEL_SHIFT;

create or replace macro _pipeline.card_key(strength) as strength & ((1 << $LEVEL_SHIFT) - 1);

-- The public views spell a card key as a list of its hex digits, which sorts as the integer does.
create or replace macro _pipeline.card_value(card_key, from_last, excess) as
greatest(((card_key >> (4 * from_last)) & 15) - excess, 0)::bigint;

-- In a mixed category, groups count before ranks. So a hand with equal cards leads with a number
-- that is above every card's value, or below it where the lowest hand wins and pairs count down.
create or replace macro _pipeline.pairs_key(pairs, is_mixed, lowest_wins) as
case
    when not is_mixed or pairs in (0, 15) then []::bigint[]
    when lowest_wins then [pairs - 15]::bigint[]
    else [100 + pairs]::bigint[]
end;

create or replace macro _pipeline.card_list(card_key, hand_size, excess, is_mixed, lowest_wins) as
_pipeline.pairs_key(card_key >> $PAIRS_SHIFT, is_mixed, lowest_wins) || list_slice([
    _pipeline.card_value(card_key, 4, excess),
    _pipeline.card_value(card_key, 3, excess),
    _pipeline.card_value(card_key, 2, excess),
    _pipeline.card_value(card_key, 1, excess),
    _pipeline.card_value(card_key, 0, excess)
], 6 - hand_size, 5);
