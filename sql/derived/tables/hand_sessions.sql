-- One row per counted history that has a time, with the time of its session's first hand.
-- A PokerNow game is one session. Elsewhere a pause of over 30 minutes at the site ends one.
with timed as (
    select
        history,
        site,
        played_at,
        game,
        lag(played_at) over (partition by site, game order by played_at, history) as earlier
    from _pipeline.counted_histories
    left join _pipeline.games using (history)
    where played_at is not null
)

select
    history,
    max(played_at) filter (
        earlier is null or (game is null and played_at > earlier + interval 30 minute)
    ) over (partition by site, game order by played_at) as session
from timed
