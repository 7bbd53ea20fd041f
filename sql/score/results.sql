-- Score and place the hands of `new_hands`, which holds whole deals, under one more rule set.
insert into _pipeline.results
with scored as (
    select
        unnest(file_id) as file_id,
        unnest(seat_key) as seat_key,
        unnest(score_hands($id, cards, board)) as score
    from new_hands
),

unpacked as (
    select
        *,
        _pipeline.line(seat_key) as line,
        _pipeline.strength(score) as strength
    from scored
)

select
    file_id,
    $id as rules_id,
    seat_key,
    score,
    _pipeline.place(file_id, 0, line, strength) as place,
    _pipeline.share(file_id, 0, line, strength, _pipeline.players(seat_key)) as share
from unpacked;
