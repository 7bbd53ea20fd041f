-- Must return no rows: each stored standing is the count of its player's showdowns.
with counted as (
    select
        source,
        rules,
        player,
        [
            count(*) filter (share = 1),
            count(*) filter (share > 0 and share < 1),
            count(*) filter (share = 0)
        ] as results
    from main.showdowns
    where share is not null
    group by source, rules, player
)

select
    source,
    rules,
    player
from main.standings as standings
full join counted using (source, rules, player)
where [standings.wins, standings.splits, standings.losses] is distinct from counted.results;
