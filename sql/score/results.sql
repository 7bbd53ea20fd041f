-- Score and place the hands of `new_hands` under one rule set. It holds whole deals, with a hand
-- once for each board that was run. score_hands and score_lows are the Python UDFs.
insert into _pipeline.results
with scored as (
    select
        unnest(file_id) as file_id,
        unnest(seat_key) as seat_key,
        unnest(run) as run,
        unnest(mucked) as mucked,
        unnest(score_hands($id, cards, board)) as score,
        unnest(score_lows($id, cards, board)) as low_score
    from new_hands
),

-- A mucked hand is below every hand that was shown.
unpacked as (
    select
        *,
        _pipeline.line(seat_key) as line,
        _pipeline.players(seat_key) as players,
        _pipeline.strength(score) - if(mucked, 1::bigint << 40, 0) as high,
        if(mucked, -1, _pipeline.strength(low_score)) as low
    from scored
),

placed as (
    select
        file_id,
        seat_key,
        run,
        nullif(score, 0) as score,
        _pipeline.place(file_id, run, line, high) as place,
        _pipeline.split_share(file_id, run, line, high, low, players) as share,
        if(low > 0, low_score, null) as low_score,
        if(low > 0, _pipeline.place(file_id, run, line, low), null) as low_place
    from unpacked
)

select
    file_id,
    $id as rules_id,
    seat_key,
    max(score) filter (run = 1) as score,
    max(place) filter (run = 1) as place,
    avg(share) as share,
    max(low_score) filter (run = 1) as low_score,
    max(low_place) filter (run = 1) as low_place
from placed
group by file_id, seat_key;
