-- Both answers to day 7, for each file.
select source, sum(winnings) as part_1, sum(joker_winnings) as part_2
from camel_cards
group by source order by source;
