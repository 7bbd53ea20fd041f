-- One row per ledger and game whose times could be that ledger's. Private.
create or replace view _pipeline.nearby_games as
with ledgers as (
    select
        file_id,
        coalesce(min(least(started_at, ended_at)) - interval 1 minute, '-infinity') as earliest,
        coalesce(max(greatest(started_at, ended_at)) + interval 1 day, 'infinity') as latest
    from _pipeline.ledger_rows
    group by file_id
),

games as (
    select
        games.game,
        coalesce(min(histories.played_at), '-infinity') as first_at,
        coalesce(max(histories.played_at), 'infinity') as last_at
    from _pipeline.games as games
    inner join _pipeline.counted_histories as histories using (history)
    group by games.game
)

select
    ledgers.file_id,
    games.game
from ledgers
inner join games on ledgers.earliest <= games.last_at and ledgers.latest >= games.first_at;
