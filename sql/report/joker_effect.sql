-- One row per hand that was played under both camel and camel-joker.
create temp view joker_effect as
with rule_ids as (
    select
        max(rules_id) filter (rules = 'camel') as jack_id,
        max(rules_id) filter (rules = 'camel-joker') as joker_id
    from _pipeline.rule_sets
),

ranked as (
    select
        jack.file_id,
        jack.line,
        jack.cards,
        jack.bid,
        _pipeline.level(jack.strength) as level_before,
        _pipeline.level(joker.strength) as level_after,
        jack.rank as rank_before,
        joker.rank + coalesce(tie_order.earlier, 0) as rank_after
    from _pipeline.ranked_bids as jack
    inner join _pipeline.ranks as joker on jack.file_id = joker.file_id and jack.cards = joker.cards
    left join _pipeline.tie_order as tie_order
        on
            joker.file_id = tie_order.file_id
            and joker.rules_id = tie_order.rules_id
            and jack.line = tie_order.line
    where
        jack.rules_id = (select rule_ids.jack_id from rule_ids)
        and joker.rules_id = (select rule_ids.joker_id from rule_ids)
)

select
    *,
    _pipeline.winnings(rank_after - rank_before, bid) as gain
from ranked;
