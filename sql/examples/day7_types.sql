-- The hands of each type in part 1, and their share of the winnings in per cent.
select source, category, count(*) as hands,
    round(100 * sum(winnings) / sum(sum(winnings)) over (partition by source), 1) as percent
from camel_cards
group by source, category order by source, min(rank);
