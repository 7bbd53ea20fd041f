-- One row per hand at a showdown of one game, and board.
select
    contenders.file_id,
    contenders.seat_key,
    contenders.cards,
    new_boards.board,
    new_boards.run,
    contenders.mucked > 0 as mucked
from contenders
inner join new_boards using (file_id, line)
where contenders.showdown > 0 and contenders.game = $id;
