create or replace view main.camel_cards as
select
    source,
    line,
    shown_cards as cards,
    bid,
    min(category) filter (rules = 'camel') as category,
    min(rank) filter (rules = 'camel') as rank,
    min(rank * bid) filter (rules = 'camel') as winnings,
    min(category) filter (rules = 'camel-joker') as joker_category,
    min(rank) filter (rules = 'camel-joker') as joker_rank,
    min(rank * bid) filter (rules = 'camel-joker') as joker_winnings
from _pipeline.ranked_bids
where rules in ('camel', 'camel-joker')
group by source, line, shown_cards, bid
order by source, line;

comment on view main.camel_cards is
'One row per line of a Camel Cards file, with both parts of the puzzle.';
comment on column main.camel_cards.line is 'The number of its line in the file.';
comment on column main.camel_cards.bid is 'The bid.';
comment on column main.camel_cards.category is 'The type of the hand in part 1, where J is a jack.';
comment on column main.camel_cards.rank is 'Its rank in part 1: 1 for the file''s weakest hand.';
comment on column main.camel_cards.winnings is
'The rank times the bid. A file''s sum is the answer to part 1.';
comment on column main.camel_cards.joker_category is 'Its type in part 2, where J is a joker.';
comment on column main.camel_cards.joker_rank is 'Its rank in part 2.';
comment on column main.camel_cards.joker_winnings is
'That rank times the bid. A file''s sum is the answer to part 2.';
