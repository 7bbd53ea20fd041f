-- Must return no rows: a player's actions add up to what they paid.
with summed as (
    select
        file_id,
        line,
        seat,
        sum(amount) as amount
    from _pipeline.actions
    group by file_id, line, seat
)

select
    file_id,
    line,
    seat
from _pipeline.player_hands as players
full join summed using (file_id, line, seat)
where players.paid is distinct from coalesce(summed.amount, 0);
