-- Classify the new hands with bids under one rule set. score_hand is the Python UDF.
insert into _pipeline.strengths
select
    file_id,
    $rules_id as rules_id,
    cards,
    score_hand(cards, 0) >> 16 as strength
from distinct_hands
where file_id in (
    select games.file_id from _pipeline.games as games
    where games.rules_id = $rules_id
);
