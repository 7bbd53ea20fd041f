-- Classify the new hands with bids under one rule set. score_hands is the Python UDF.
insert into _pipeline.strengths
with in_lists as (
    select
        distinct_hands.file_id,
        games.rules_id,
        list(distinct_hands.cards) as hands
    from distinct_hands
    inner join _pipeline.games as games on distinct_hands.file_id = games.file_id
    where games.rules_id = $rules_id  -- noqa: RF02
    group by distinct_hands.file_id, games.rules_id, distinct_hands.rowid // 64
)

select
    file_id,
    rules_id,
    unnest(hands) as cards,
    unnest(score_hands(hands, [])) >> 16 as strength
from in_lists;
