-- `batch` is an Arrow stream from the reader. score_hand is the Python UDF.
insert into _pipeline.seats by name
select
    * exclude (score),
    $rules_id as rules_id,
    score >> 16 as strength,
    score & 65535 as plays
from (
    select
        *,
        score_hand($rules_id, cards, coalesce(board, 0)) as score
    from batch
) as scored;
