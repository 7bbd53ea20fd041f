-- One row per file in `wanted` in which some hands are equally strong.
-- No public view says so but `rankings`, which is too large to read in every run.
select distinct source
from _pipeline.scored
where has_ties and status != 'stale' and source in (select wanted.source from wanted)
order by source;
