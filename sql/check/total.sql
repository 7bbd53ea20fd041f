-- What a solver sums, if `hands` has each hand's strength as that solver sees it.
with ranked as (
    select
        bid,
        _pipeline.plain_rank(0, 0, strength, line, $ties) as rank
    from hands
)

select
    sum(_pipeline.winnings(rank, bid)) as winnings,
    sum(bid) as bids,
    count(*) as hands
from ranked;
