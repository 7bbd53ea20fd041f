-- The three hands that win most in each file, under each rule set.
select
    source,
    rules,
    cards,
    category,
    rank,
    bid,
    winnings
from rankings
qualify row_number() over (partition by source, rules order by winnings desc, line asc) <= 3
order by source asc, rules asc, winnings desc;
