-- Classify and place the hands of `new_hands` under one rule set: 1 for the best of a deal.
-- It holds whole deals, with a hand once for each board that was run.
-- `high` and `low` are structs, which the linter takes for tables.
-- noqa: disable=RF03
insert into _pipeline.results
with classified as (
    select
        *,
        _pipeline.line(seat_key) as line,
        _pipeline.players(seat_key) as players,
        classify_hand($id, cards, board) as high,
        -- A mucked hand has no low. The UDF gives null for null, as for cards never seen.
        classify_low($id, if(mucked, null, cards), board) as low
    from new_hands
),

placed as (
    select
        file_id,
        seat_key,
        run,
        _pipeline.as_score(high.type_key, high.card_key, high.plays) as score,
        nullif(_pipeline.as_score(low.type_key, low.card_key, low.plays), 0) as low_score,
        rank() over for_high as place,
        rank() over for_low as low_place,
        _pipeline.share(place, cume_dist() over for_high, players) as high_share,
        _pipeline.share(low_place, cume_dist() over for_low, players) as low_share,
        first_value(low.type_key) over for_low > 0 as is_split
    from classified
    window
        -- A mucked hand comes after every hand that was shown.
        for_high as (
            partition by line, file_id, run
            order by mucked asc, high.type_key desc, high.card_key desc
        ),
        for_low as (partition by line, file_id, run order by low.type_key desc, low.card_key desc)
)

select
    file_id,
    $id as rules_id,
    seat_key,
    max(score) filter (run = 1) as score,
    max(place) filter (run = 1) as place,
    avg(_pipeline.split_share(high_share, low_share, is_split)) as share,
    max(low_score) filter (run = 1) as low_score,
    max(low_place) filter (run = 1 and low_score is not null) as low_place
from placed
group by file_id, seat_key;
