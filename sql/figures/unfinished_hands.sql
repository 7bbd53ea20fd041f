-- One row per ledger that counts, and omitted hand that came after the last of its game.
with logs as (
    select
        games.game,
        histories.file_id,
        max(max(histories.played_at)) over (partition by games.game) as last_at
    from _pipeline.games as games
    inner join _pipeline.histories as histories
        on games.history = _pipeline.history_key(histories.file_id, histories.line)
    group by games.game, histories.file_id
)

select
    files.source,
    texts.* exclude (file_id)  -- noqa: RF02
from _pipeline.ledgers as ledgers
inner join _pipeline.files as files using (file_id)
inner join logs using (game)
inner join _pipeline.omissions as omissions
    on logs.file_id = omissions.file_id and logs.last_at <= omissions.played_at
inner join _pipeline.texts as texts
    on omissions.file_id = texts.file_id and omissions.line = texts.line
where ledgers.is_latest;
