-- In a new file with ties in file order, a hand ranks one higher for each equal hand before it.
insert into _pipeline.tie_order
select
    ranks.file_id,
    ranks.rules_id,
    bids.line,
    rank() over (partition by ranks.strength, ranks.file_id, ranks.rules_id order by bids.line)
    - 1 as earlier
from _pipeline.scorings as scorings
inner join _pipeline.ranks as ranks using (file_id, rules_id)
inner join _pipeline.bids as bids using (file_id, cards)
where scorings.winnings is null and scorings.ties = 'file-order'
qualify earlier > 0;
