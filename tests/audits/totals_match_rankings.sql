-- Must return no rows: each stored total is the sum of its file's rankings.
with summed as (
    select
        source,
        rules,
        count(*) as hands,
        sum(winnings) as winnings
    from main.rankings
    group by source, rules
)

select
    source,
    rules
from main.totals as totals
full join summed using (source, rules)
where
    totals.hands is distinct from summed.hands or totals.winnings is distinct from summed.winnings;
