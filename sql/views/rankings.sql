create or replace view main.rankings as
select
    scored.source,
    scored.rules,
    ranked.line,
    _pipeline.show_cards(ranked.cards) as cards,
    ranked.bid,
    scored.categories[_pipeline.level(ranked.strength)] as category,
    ranked.strength::bigint as strength,
    ranked.rank,
    _pipeline.winnings(ranked.rank, ranked.bid) as winnings,
    _pipeline.level(ranked.strength)::bigint as type_key,
    _pipeline.card_key(
        ranked.strength,
        tie_breaks.hand_size,
        tie_breaks.excess,
        tie_breaks.is_mixed[_pipeline.level(ranked.strength)],
        tie_breaks.lowest_wins
    ) as card_key
from _pipeline.ranked_bids as ranked
inner join _pipeline.scored as scored
    on ranked.file_id = scored.file_id and ranked.rules_id = scored.rules_id
inner join _pipeline.tie_breaks as tie_breaks on scored.rules_id = tie_breaks.rules_id;

comment on view main.rankings is 'One row per hand with a bid, and rule set.';
comment on column main.rankings.source is 'The file.';
comment on column main.rankings.rules is 'The name of the rule set.';
comment on column main.rankings.line is 'The line that an editor shows, or the row.';
comment on column main.rankings.cards is 'The cards, in the order dealt.';
comment on column main.rankings.bid is 'The bid.';
comment on column main.rankings.category is
'The strongest of the rule set''s categories that the hand meets.';
comment on column main.rankings.strength is
'Larger is better, in a low game too. Compare it only within one rule set and database.';
comment on column main.rankings.rank is '1 for the weakest hand of the file.';
comment on column main.rankings.winnings is 'The rank times the bid.';
comment on column main.rankings.type_key is 'The level of the category: 1 for the weakest.';
comment on column main.rankings.card_key is
'The values that break a tie in the category, in the order compared: 1 for the weakest card.';
