-- The deals whose pot is shared, and who shares it.
select
    source,
    rules,
    line,
    arg_min(category, place) as category,
    string_agg(player, ', ' order by seat) as players
from showdowns
where share > 0 and share < 1
group by source, rules, line
order by source, rules, line;
