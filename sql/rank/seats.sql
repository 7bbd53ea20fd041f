-- Store the hands in deals of `new_hands`, with their keys under their file's first rule set.
-- sql/derived/views/placed.sql places them by those keys when they are read.
insert into _pipeline.seats
with classified as (
    select
        *,
        unnest(classify_hand($id, cards, board))  -- noqa: AL03
    from new_hands
)

select
    file_id,
    seat_key,
    player_id,
    cards,
    board,
    $id as rules_id,
    _pipeline.as_score(type_key, card_key, plays) as score
from classified;
