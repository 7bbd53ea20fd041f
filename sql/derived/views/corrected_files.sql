-- One row per file that [games] speaks of. For each value, the nearest path that gives it wins.
-- Private.
create or replace view _pipeline.corrected_files as
select
    files.file_id,
    arg_max(corrections.kind, _pipeline.nearness(corrections.source)) as kind,
    arg_max(corrections.chip, _pipeline.nearness(corrections.source)) as chip
from _pipeline.files as files
inner join _pipeline.game_corrections as corrections
    on _pipeline.is_within(files.source, corrections.source)
group by files.file_id;
