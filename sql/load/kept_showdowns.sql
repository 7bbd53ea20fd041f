-- One row per file of $file_ids that has a showdown: how many, and the hands in them.
select
    file_id,
    count(distinct seat_key) as hands,
    count(distinct _pipeline.line(seat_key)) as showdowns
from _pipeline.results
where file_id in (select unnest($file_ids))
group by file_id;
