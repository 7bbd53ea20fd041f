-- How many hands the joker rule takes from each category to each other one, or leaves there.
select
    level_before,
    level_after,
    count(*) as hands
from joker_effect
group by level_before, level_after
order by hands desc, level_before asc, level_after asc;
