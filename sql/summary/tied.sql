-- One row per file in `batch` in which some hands are equally strong.
select
    source,
    max(tied) as tied
from _pipeline.played
where tied > 0 and status != 'stale' and source in (select batch.source from batch)
group by source
order by source;
