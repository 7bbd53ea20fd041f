-- Must return no rows: the pot is what was paid in, and the pots that we judge add up to it.
with paid_in as (
    select
        file_id,
        line,
        sum(paid) as paid
    from _pipeline.player_hands
    group by file_id, line
),

judged as (
    select
        file_id,
        line,
        sum(amount) as amount,
        count(*) as parts
    from _pipeline.pots
    group by file_id, line
)

select
    file_id,
    line
from _pipeline.histories as histories
full join paid_in using (file_id, line)
full join judged using (file_id, line)
where
    histories.pot is distinct from paid_in.paid + histories.added
    or histories.is_judged != (judged.amount is not null)
    or abs(histories.pot - judged.amount) > judged.parts * 0.0001;  -- each part is rounded
