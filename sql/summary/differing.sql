-- One row per history of the files in `wanted` that paid other people than the cards favour.
select
    source,
    line,
    hand_id
from _pipeline.counted_histories
where verdict = 'differs' and source in (select wanted.source from wanted)
order by source, line;
