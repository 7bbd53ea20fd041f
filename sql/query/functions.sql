-- A UDF cannot have an optional argument, so macros stand in front of the two Python ones.
create temp macro hand_category(cards, rules, board := '') as
_udf_category(cards::varchar, rules::varchar, board::varchar);

create temp macro hand_strength(cards, rules, board := '') as
_udf_strength(cards::varchar, rules::varchar, board::varchar);
