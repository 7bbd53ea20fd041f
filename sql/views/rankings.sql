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

comment on view main.rankings is 'One row for each hand with a bid, under each rule set.';
comment on column main.rankings.line is 'Its line number in the file, or its row in a table.';
comment on column main.rankings.bid is 'The bid.';
comment on column main.rankings.rank is '1 for the weakest hand of the file.';
comment on column main.rankings.winnings is 'The rank times the bid.';
