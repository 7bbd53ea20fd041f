-- One row per repeated hand in the files of `wanted`, with the place of the copy that counts.
-- The public views have only the copies that count. A repeated omission has no such place.
select
    counted.source as counted_source,
    repeats.counted_line
from _pipeline.repeats as repeats
inner join _pipeline.files as own on repeats.file_id = own.file_id
left join _pipeline.files as counted on repeats.counted_file_id = counted.file_id
where own.source in (select wanted.source from wanted);
