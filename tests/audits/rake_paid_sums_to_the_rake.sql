-- Must return no rows: the players' parts of a history's rake add up to it.
with summed as (
    select
        history,
        sum(rake_paid) as rake_paid
    from _pipeline.outcomes
    group by history
)

select
    histories.file_id,
    histories.line
from _pipeline.histories as histories
full join summed on _pipeline.history_key(histories.file_id, histories.line) = summed.history
where histories.rake is distinct from summed.rake_paid;
