-- `batch` is an Arrow stream from the reader. score_hand is the Python UDF.
insert into _pipeline.seats
select game_id, line, seating, cards, board, score_hand(cards, board) as score from batch;
