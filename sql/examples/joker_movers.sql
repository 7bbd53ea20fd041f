-- The ten hands whose rank the joker rule changes most.
select plain.source, plain.cards, plain.category, joker.category as with_jokers, joker.rank - plain.rank as ranks_gained
from rankings as plain
inner join rankings as joker on plain.source = joker.source and plain.line = joker.line
where plain.rules = 'camel' and joker.rules = 'camel-joker'
order by abs(ranks_gained) desc, plain.source asc, plain.line asc
limit 10;
