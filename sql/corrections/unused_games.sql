-- One row per path under [games] at which no PokerNow hand is stored, in the order given.
with logs as (
    select files.source from _pipeline.files as files
    semi join _pipeline.histories as histories
        on files.file_id = histories.file_id and histories.site = 'PokerNow'
)

select corrections.name
from _pipeline.game_corrections as corrections
anti join logs on _pipeline.is_within(logs.source, corrections.source)
order by corrections.rowid;
