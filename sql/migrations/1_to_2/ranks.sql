with distinct_hands as (
    select
        file_id,
        cards,
        count(*) as hands
    from $bids
    group by file_id, cards
)

select
    strengths.*,
    1 + coalesce(sum(distinct_hands.hands) over weaker_hands, 0)::bigint as rank
from $strengths as strengths
inner join distinct_hands
    on strengths.file_id = distinct_hands.file_id and strengths.cards = distinct_hands.cards
window weaker_hands as (
    partition by strengths.file_id, strengths.rules_id order by strengths.strength
    groups between unbounded preceding and 1 preceding
)
