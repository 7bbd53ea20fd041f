-- For each file, its first $most standings.
select
    *,
    count(*) over (partition by source) as standings
from main.standings
qualify row_number() over (partition by source order by rules asc, wins desc, player asc) <= $most
order by source asc, rules asc, wins desc, player asc;
