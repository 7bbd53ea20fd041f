-- The total winnings of each file in `ranked`, where equal hands share a rank.
update _pipeline.scorings as scorings
set
    winnings = summed.winnings,
    has_ties = summed.has_ties
from (
    select
        file_id,
        sum((distinct_rank + repeats_below) * bids) as winnings,
        -- With no ties, the ranks of n hands are 1 to n.
        sum(distinct_rank) * 2 < sum(hands) * (sum(hands) + 1) as has_ties
    from ranked
    group by file_id
) as summed
where scorings.file_id = summed.file_id and scorings.rules_id = $id;
