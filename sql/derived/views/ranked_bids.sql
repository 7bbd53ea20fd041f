-- One row per hand with a bid, and rule set. It joins, and sorts nothing. Private.
create or replace view _pipeline.ranked_bids as
-- A large file repeats its hands, so all that follows from the cards is worked out before the join.
with distinct_hands as (
    select
        ranks.*,
        scored.source,
        scored.rules,
        _pipeline.show_cards(ranks.cards) as shown_cards,
        scored.categories[_pipeline.type_key(ranks.strength)] as category,
        _pipeline.card_list(
            _pipeline.card_key(ranks.strength),
            tie_breaks.hand_size,
            tie_breaks.excess,
            tie_breaks.is_mixed[_pipeline.type_key(ranks.strength)],
            tie_breaks.lowest_wins
        ) as card_key
    from _pipeline.ranks as ranks
    inner join _pipeline.scored as scored
        on ranks.file_id = scored.file_id and ranks.rules_id = scored.rules_id
    inner join _pipeline.tie_breaks as tie_breaks on ranks.rules_id = tie_breaks.rules_id
)

select
    distinct_hands.* exclude (rank),
    bids.line,
    bids.bid,
    distinct_hands.rank + coalesce(tie_order.earlier, 0) as rank
from _pipeline.bids as bids
inner join distinct_hands
    on bids.file_id = distinct_hands.file_id and bids.cards = distinct_hands.cards
left join _pipeline.tie_order as tie_order
    on
        bids.file_id = tie_order.file_id
        and distinct_hands.rules_id = tie_order.rules_id
        and bids.line = tie_order.line;
