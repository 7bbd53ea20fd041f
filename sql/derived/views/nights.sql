-- One row per PokerNow cash game, with what a chip is worth and whether hands are missing. Private.
-- A last hand that was cut short is no gap, because it paid no one.
create or replace view _pipeline.nights as
with played as (
    select
        games.game,
        min(sessions.session) as session,
        count(distinct histories.hand_number) as hands,
        max(histories.hand_number) as last_number,
        max(histories.played_at) as last_at,
        list(distinct histories.file_id) as file_ids
    from _pipeline.games as games
    inner join _pipeline.counted_histories as histories using (history)
    left join _pipeline.hand_sessions as sessions using (history)
    where histories.kind = 'cash'
    group by games.game
),

logs as (select game, last_at, unnest(file_ids) as file_id from played),

with_bad_ends as (
    select logs.game from logs
    inner join _pipeline.omissions as omissions using (file_id)
    where omissions.played_at > logs.last_at and not starts_with(omissions.reason, 'cut short')
)

select
    game,
    played.session,
    kinds.chip,
    coalesce(played.hands != played.last_number, true)
    or game in (select with_bad_ends.game from with_bad_ends) as has_gaps
from played
inner join _pipeline.game_kinds as kinds using (game);
