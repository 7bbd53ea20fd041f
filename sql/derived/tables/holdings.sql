-- One row per player whose cards are known, and street that they saw from the flop on.
-- `holding_of` is the Python UDF, in pipeline/classify/holdings.py as of $HOLDINGS_DIGEST.
with boards as (
    select
        _pipeline.history_key(file_id, line) as history,
        rules,
        streets.street,
        _pipeline.board_by(board, streets.street) as board_so_far
    from _pipeline.histories
    cross join (values ($FLOP), ($TURN), ($RIVER)) as streets (street)
    where $in_batch and _pipeline.card_count(board) >= streets.street - $FLOP + 3
),

folds as (
    select
        _pipeline.history_key(file_id, line) as history,
        seat as folder,
        street as folded_on
    from _pipeline.actions
    where $in_batch and action = $FOLD
),

players as (
    select
        *,
        _pipeline.history_key(file_id, line) as history
    from _pipeline.player_hands
    where $in_batch and cards > 0
),

-- Sorted, so that the rows pack well, and come to the UDF in full batches.
seen as (
    select
        players.*,
        boards.* exclude (history)
    from players
    inner join boards using (history)
    left join folds
        on _pipeline.player_key(players.history, seat) = _pipeline.player_key(folds.history, folder)
    where street <= coalesce(folded_on, $RIVER)
    order by players.history, seat, street
)

select
    file_id,
    history,
    seat,
    street::tinyint as street,
    unnest(holding_of(rules, cards, board_so_far))  -- noqa: AL03
from seen
