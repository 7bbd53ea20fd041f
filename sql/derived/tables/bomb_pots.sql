-- One row per history that went from its antes straight to the flop, with no blind and no choice.
select
    file_id,
    _pipeline.history_key(file_id, line) as history
from _pipeline.actions
where $in_batch and street <= $RIVER
group by file_id, history
having
    bool_or(street = $FLOP)
    and bool_and(street > $PREFLOP or action in ($ANTE, $RETURN))
    and bool_or(action = $ANTE)
