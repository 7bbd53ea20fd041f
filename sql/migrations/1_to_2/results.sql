-- The scores under each file's other rule sets. See seats.sql.
with other_games as (
    select * from $games
    qualify game_id > min(game_id) over (partition by file_id)
),

hands as (
    select
        other_games.file_id,
        other_games.rules_id,
        seats.line,
        (seats.line << $LINE_SHIFT) + (seats.seating & 65535) as seat_key,
        seats.score,
        _pipeline.strength(seats.score) as strength
    from $seats as seats
    inner join other_games on seats.game_id = other_games.game_id
)

select
    file_id,
    rules_id,
    seat_key,
    score,
    (rank() over deal)::tinyint as place,
    _pipeline.share(rank() over deal, cume_dist() over deal, _pipeline.players(seat_key)) as share,
    null::bigint as low_score,
    null::tinyint as low_place
from hands
window deal as (partition by line, file_id, rules_id order by strength desc)
