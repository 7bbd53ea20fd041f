-- How many hands of each new file are no stronger and no weaker than an earlier one.
update _pipeline.games as games
set tied = files.hands - counted.strengths
from (
    select
        file_id,
        rules_id,
        count(distinct strength) as strengths
    from _pipeline.strengths
    where file_id >= $first_new
    group by file_id, rules_id
) as counted
inner join _pipeline.files as files on counted.file_id = files.file_id
where games.file_id = counted.file_id and games.rules_id = counted.rules_id;
