-- One row per rule set and category that came up.
with shares as (
    select rules_id, strength, _pipeline.share(file_id, rules_id, line, strength, players) as share
    from _pipeline.seats
)

select
    rules_id,
    _pipeline.level(strength) as level,
    count(*) as hands,
    sum(rank::decimal(19, 0) * bid::decimal(19, 0)) as winnings,
    0 as contested,
    0 as wins
from ranked_bids
group by rules_id, level
union all
select
    rules_id,
    _pipeline.level(strength) as level,
    count(*) as hands,
    0 as winnings,
    count(share) as contested,
    count(*) filter (share = 1) as wins
from shares
group by rules_id, level;
