-- In the new files, a hand ranks one higher for each equal hand before it.
insert into _pipeline.tie_order
select
    ranks.file_id,
    ranks.rules_id,
    bids.line,
    _pipeline.earlier(ranks.file_id, ranks.rules_id, ranks.strength, bids.line) as earlier
from _pipeline.ranks as ranks
inner join _pipeline.bids as bids on ranks.file_id = bids.file_id and ranks.cards = bids.cards
where ranks.file_id >= $first_new
qualify earlier > 0;
