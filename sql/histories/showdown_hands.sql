-- One row per hand at a showdown of one game, and board.
with hands as (
    select
        *,
        list_prepend(board, later_boards) as boards
    from contenders
    where hands_compared > 0 and rules = $rules
)

select
    file_id,
    seat_key,
    nullif(cards, 0) as cards,  -- null if they were never seen
    unnest(boards) as board,
    generate_subscripts(boards, 1) as run,
    muck_order is not null as mucked
from hands;
