-- A UDF cannot have an optional argument, so macros stand in front of the Python ones.
create or replace temp macro hand_category(cards, rules, board := '') as
_udf_category(cards::varchar, rules::varchar, board::varchar);

create or replace temp macro hand_strength(cards, rules, board := '') as
_udf_strength(cards::varchar, rules::varchar, board::varchar);

create or replace temp macro hand_equity(hands, rules, board := '') as
_udf_equity(hands::varchar[], rules::varchar, board::varchar);

create or replace temp macro starting_hand(cards) as _starting_hand(_udf_spelt(cards::varchar));

create or replace temp macro in_range(hand, hands) as _udf_in_range(hand::varchar, hands::varchar);
