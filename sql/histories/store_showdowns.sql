-- The hands at the batch's showdowns are stored as those of any other deal are.
create or replace temp table named as
with shown as (
    select * from contenders
    where hands_compared > 0
),

stored as (
    select
        players.file_id,
        max(players.player_id) as last_id
    from _pipeline.players as players
    semi join shown using (file_id)
    group by players.file_id
)

select
    shown.*,
    coalesce(stored.last_id, 0)
    + dense_rank() over (partition by shown.file_id order by shown.player) as player_id
from shown
left join stored using (file_id);

insert into _pipeline.seats by name
select
    file_id,
    seat_key,
    player_id,
    cards,
    board
from named
order by file_id, seat_key;

insert into _pipeline.players
select distinct
    file_id,
    player_id,
    player
from named;

insert into _pipeline.extras
select
    file_id,
    line,
    _pipeline.seat(seat_key) as seat,
    json_object('hand', hand_id)::varchar as extra
from named
where hand_id is not null;
