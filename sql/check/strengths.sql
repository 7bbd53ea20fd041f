-- Put one ordering of a file's distinct hands, from `batch`, where _pipeline.ranked reads it.
delete from _pipeline.strengths;
insert into _pipeline.strengths select
    0 as file_id,
    0 as rules_id,
    cards,
    strength
from batch;
