-- Store the hands of `new_hands`, which has a list of them in each row, with their scores under
-- one rule set. score_hands is the Python UDF.
insert into _pipeline.seats
select
    unnest(file_id) as file_id,
    unnest(seat_key) as seat_key,
    unnest(player_id) as player_id,
    unnest(cards) as cards,
    unnest(board) as board,
    $id as rules_id,
    unnest(score_hands($id, cards, board)) as score
from new_hands;
