-- Score and place the hands of `new_hands`, which holds whole deals, under one rule set.
-- score_hands and score_lows are the Python UDFs.
insert into _pipeline.results
with scored as (
    select
        unnest(file_id) as file_id,
        unnest(seat_key) as seat_key,
        unnest(score_hands($id, cards, board)) as score,
        unnest(score_lows($id, cards, board)) as low_score
    from new_hands
),

unpacked as (
    select
        *,
        _pipeline.line(seat_key) as line,
        _pipeline.players(seat_key) as players,
        _pipeline.strength(score) as high,
        _pipeline.strength(low_score) as low
    from scored
)

select
    file_id,
    $id as rules_id,
    seat_key,
    score,
    _pipeline.place(file_id, 0, line, high) as place,
    _pipeline.split_share(file_id, 0, line, high, low, players) as share,
    nullif(low_score, 0) as low_score,
    if(low > 0, _pipeline.place(file_id, 0, line, low), null) as low_place
from unpacked;
