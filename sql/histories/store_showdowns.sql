-- The hands at the batch's showdowns are stored as those of any other deal are.
insert into _pipeline.seats by name
select
    contenders.file_id,
    contenders.seat_key,
    contenders.player_id,
    contenders.cards,
    new_boards.board
from contenders
inner join new_boards using (file_id, line)
where contenders.showdown > 0 and new_boards.run = 1
order by contenders.file_id, contenders.seat_key;

insert into _pipeline.players
select distinct
    file_id,
    player_id,
    player
from contenders
where showdown > 0;

insert into _pipeline.extras
select
    file_id,
    line,
    _pipeline.seat(seat_key) as seat,
    json_object('hand', hand_id)::varchar as extra
from contenders
where showdown > 0 and hand_id is not null;
