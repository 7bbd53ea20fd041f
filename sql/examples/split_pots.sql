-- The deals whose best hand is shared, and who shares it.
select
    source,
    rules,
    line,
    category,
    string_agg(player, ', ' order by seat) as players
from showdowns
where share > 0 and share < 1
group by source, rules, line, category
order by source, rules, line;
