-- `batch` is an Arrow stream from the reader, with a list of hands in each row.
-- score_hands is the Python UDF.
insert into _pipeline.seats
select
    unnest(game_id) as game_id,
    unnest(line) as line,
    unnest(seating) as seating,
    unnest(cards) as cards,
    unnest(board) as board,
    unnest(score_hands(cards, board)) as score
from batch;
