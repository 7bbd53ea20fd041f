-- One row per tournament that has a summary in the files of `wanted`.
-- The public view `tournaments` names no files.
select distinct
    summaries.site,
    summaries.tournament
from _pipeline.summaries as summaries
inner join _pipeline.files as files using (file_id)
where files.source in (select wanted.source from wanted);
