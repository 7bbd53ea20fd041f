-- Store the total winnings of each file that bids.sql has just ranked, under each rule set.
with at_shared_ranks as (
    select
        ranks.file_id,
        ranks.rules_id,
        sum(ranks.rank * distinct_hands.bids) as winnings,
        sum(ranks.rank * distinct_hands.copies) as sum_of_ranks,
        sum(distinct_hands.copies) as hands
    from _pipeline.ranks as ranks
    inner join distinct_hands using (file_id, cards)
    group by ranks.file_id, ranks.rules_id
),

gained_in_file_order as (
    select
        tie_order.file_id,
        tie_order.rules_id,
        sum(_pipeline.winnings(tie_order.earlier, bids.bid)) as winnings
    from _pipeline.scorings as scorings
    inner join _pipeline.tie_order as tie_order using (file_id, rules_id)
    inner join _pipeline.bids as bids using (file_id, line)
    where scorings.winnings is null
    group by tie_order.file_id, tie_order.rules_id
)

update _pipeline.scorings as scorings
set
    winnings = shared.winnings + coalesce(gained.winnings, 0),
    -- With no ties, the ranks of n hands are 1 to n. Any tie lowers their sum.
    has_ties = shared.sum_of_ranks * 2 < shared.hands * (shared.hands + 1)
from at_shared_ranks as shared
left join gained_in_file_order as gained using (file_id, rules_id)
where scorings.file_id = shared.file_id and scorings.rules_id = shared.rules_id;

drop table distinct_hands;
