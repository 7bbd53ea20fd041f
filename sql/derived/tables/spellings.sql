-- One row per name in lines or tables that is commoner in other capitals, with that spelling.
-- `Ann` and `ANN` stay apart if they meet in a deal.
with spelt as materialized (
    select
        players.file_id,
        players.player_id,
        players.player as spelling,
        lower(players.player) as letters
    from _pipeline.players as players
    inner join _pipeline.files as files using (file_id)
    where files.histories = 0
    qualify min(spelling) over (partition by letters) != max(spelling) over (partition by letters)
),

dealt as (
    select
        spelt.letters,
        spelt.spelling,
        count(*) over (
            partition by seats.file_id, _pipeline.line(seats.seat_key), spelt.letters
        ) > 1 as has_met
    from _pipeline.seats as seats
    inner join spelt using (file_id, player_id)
),

counted as (
    select
        letters,
        spelling,
        count(*) as hands,
        bool_or(has_met) as has_met
    from dealt
    group by letters, spelling
)

-- Of two that are equally common, `Ann` goes before `ANN` and `ann`.
select
    spelling,
    first(spelling) over (
        partition by letters
        order by hands desc, spelling in (upper(spelling), letters) asc, spelling asc
    ) as player
from counted
qualify spelling != player and not bool_or(has_met) over (partition by letters)
