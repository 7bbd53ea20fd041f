-- One row per hand that was played under both camel and camel-joker.
-- Joining the public view `rankings` to itself would hold every line in memory. This holds only
-- the distinct hands.
with ranked as (
    select
        jack.source,
        jack.line,
        jack.shown_cards as cards,
        jack.bid,
        _pipeline.type_key(jack.strength) as level_before,
        _pipeline.type_key(joker.strength) as level_after,
        jack.rank as rank_before,
        joker.rank + coalesce(tie_order.earlier, 0) as rank_after
    from _pipeline.ranked_bids as jack
    inner join _pipeline.ranks as joker on jack.file_id = joker.file_id and jack.cards = joker.cards
    inner join _pipeline.rule_sets as joker_rules on joker.rules_id = joker_rules.rules_id
    left join _pipeline.tie_order as tie_order
        on
            joker.file_id = tie_order.file_id
            and joker.rules_id = tie_order.rules_id
            and jack.line = tie_order.line
    where jack.rules = 'camel' and joker_rules.rules = 'camel-joker'
)

select
    *,
    _pipeline.winnings(rank_after - rank_before, bid) as gain
from ranked;
