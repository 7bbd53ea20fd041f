-- The ten hands whose rank the joker rule changes most.
select
    jack.source,
    jack.cards,
    jack.category,
    joker.category as with_jokers,
    joker.rank - jack.rank as ranks_gained
from rankings as jack
inner join rankings as joker on jack.source = joker.source and jack.line = joker.line
where jack.rules = 'camel' and joker.rules = 'camel-joker'
order by abs(ranks_gained) desc, jack.source asc, jack.line asc
limit 10;
