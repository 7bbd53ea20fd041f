-- What a solver sums, if `hands` has each hand's strength as that solver sees it.
with ranked as (
    select
        bid,
        rank() over (order by strength, case when $ties = 'file-order' then line end) as rank
    from hands
)

select
    sum(_pipeline.winnings(rank, bid)) as winnings,
    sum(bid) as bids,
    count(*) as hands
from ranked;
