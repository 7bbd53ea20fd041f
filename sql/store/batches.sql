-- The new histories in runs of $size, with no old one among them: the first and last of each run.
-- They are in the files from $first_new on, and in each of $grown from its line in $lines on.
with numbered as (
    select
        file_id,
        _pipeline.history_key(file_id, line) as history,
        least(file_id, $first_new) as part,
        (row_number() over (order by file_id, line) - 1) // $size as batch
    from _pipeline.histories
    where
        file_id >= $first_new
        or line >= list_extract($lines::bigint[], list_position($grown::integer[], file_id))
)

select
    min(file_id) as first_file,
    max(file_id) as last_file,
    min(history) as first_history,
    max(history) as last_history
from numbered
group by part, batch
order by part, batch;
