create or replace view main.rankings as
select
    source,
    rules,
    line,
    shown_cards as cards,
    bid,
    category,
    strength::bigint as strength,
    rank,
    _pipeline.winnings(rank, bid) as winnings,
    _pipeline.type_key(strength)::bigint as type_key,
    card_key
from _pipeline.ranked_bids;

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
