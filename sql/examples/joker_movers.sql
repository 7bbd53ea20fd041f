-- The ten hands whose rank the joker rule changes most.
select source, cards, category, joker_category as with_jokers, joker_rank - rank as ranks_gained
from camel_cards where ranks_gained is not null
order by abs(ranks_gained) desc, source asc, line asc limit 10;
