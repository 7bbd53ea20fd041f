-- One row per hand in a deal, and rule set, with its place and share. Private.
-- Under a file's first rule set, hands are placed here. sql/rank/results.sql has placed the rest.
create or replace view _pipeline.placed as
with scored_seats as (
    select
        *,
        _pipeline.line(seat_key) as line,
        _pipeline.type_key(_pipeline.strength(score))::tinyint as type_key,
        _pipeline.card_key(_pipeline.strength(score))::integer as card_key
    from _pipeline.seats
    where rules_id is not null
)

select
    file_id,
    rules_id,
    seat_key,
    player_id,
    cards,
    board,
    score,
    rank() over deal as place,
    _pipeline.share(rank() over deal, cume_dist() over deal, _pipeline.players(seat_key)) as share,
    null::bigint as low_score,
    null::tinyint as low_place
from scored_seats
window deal as (partition by line, file_id, rules_id order by type_key desc, card_key desc)
union all
select
    results.file_id,
    results.rules_id,
    results.seat_key,
    seats.player_id,
    seats.cards,
    seats.board,
    results.score,
    results.place,
    results.share,
    results.low_score,
    results.low_place
from _pipeline.results as results
inner join _pipeline.seats as seats
    on results.file_id = seats.file_id and results.seat_key = seats.seat_key;
