-- One row per player who never folded, in a history of the batch whose winner the cards can tell.
create or replace temp table contenders as
select
    new_players.file_id,
    new_players.line,
    new_players.seat,
    new_players.player,
    new_players.cards,
    new_players.muck_order,
    new_players.last_pot,
    new_histories.rules,
    new_histories.hands_compared,
    new_histories.hand_id,
    new_histories.board,
    new_histories.later_boards,
    new_histories.all_in_board,
    new_histories.pots,
    _pipeline.seat_key(
        new_players.line,
        new_histories.hands_compared,
        row_number() over (
            partition by new_players.file_id, new_players.line order by new_players.seat
        )
    ) as seat_key
from new_players
inner join new_histories using (file_id, line)
where new_players.last_pot is not null and new_histories.is_judged;

create or replace temp table strengths (
    file_id integer,
    seat_key bigint,
    run bigint,
    high struct(type_key integer, card_key integer, plays integer),
    low struct(type_key integer, card_key integer, plays integer)
);
