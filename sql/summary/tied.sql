-- One row per file in `batch` in which some hands are equally strong.
select distinct source
from _pipeline.played
where tied > 0 and status != 'stale' and source in (select batch.source from batch)
order by source;
