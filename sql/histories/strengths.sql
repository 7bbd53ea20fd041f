-- Give the hands of `new_hands` their keys under the game that was played, for winners.sql.
insert into strengths
select
    file_id,
    seat_key,
    run,
    classify_hand($id, cards, board) as high,
    -- A mucked hand has no low. The UDF gives null for null, as for cards never seen.
    classify_low($id, if(mucked, null, cards), board) as low
from new_hands;
