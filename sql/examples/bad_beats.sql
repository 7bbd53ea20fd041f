-- The five strongest hands that still lost, under each rule set.
select
    rules,
    source,
    line,
    player,
    best_cards,
    category
from showdowns
where share = 0
qualify row_number() over (partition by rules order by strength desc, source asc, line asc) <= 5
order by rules asc, strength desc;
