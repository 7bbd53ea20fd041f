-- The stored texts of the files of $file_ids.
select
    file_id,
    line,
    reader,
    context,
    text
from _pipeline.texts
where file_id in (select unnest($file_ids));
