-- The deals whose winner depends on the rule set. Load a file under several first:
--   pipeline run data/poker --rules poker --rules deuces-wild
with outcomes as (
    select
        source,
        line,
        rules,
        string_agg(player, ', ' order by seat) as winners,
        arg_min(category, place) as category
    from showdowns
    where share > 0
    group by source, line, rules
)

select * from outcomes
qualify count(distinct winners) over (partition by source, line) > 1
order by source, line, rules;
