-- Add what file_order.sql has moved hands up by to the totals of the new files.
update _pipeline.scorings as scorings
set winnings = scorings.winnings + gained.winnings
from (
    select
        tie_order.file_id,
        tie_order.rules_id,
        sum(_pipeline.winnings(tie_order.earlier, bids.bid)) as winnings
    from _pipeline.tie_order as tie_order
    inner join _pipeline.bids as bids
        on tie_order.file_id = bids.file_id and tie_order.line = bids.line
    where tie_order.file_id >= $first_new
    group by tie_order.file_id, tie_order.rules_id
) as gained
where scorings.file_id = gained.file_id and scorings.rules_id = gained.rules_id;
