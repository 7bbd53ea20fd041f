-- One row per person who has two seats in some history, with the first of those histories.
select
    renamed.person,
    count(distinct histories.history) as hands,
    min({ 'source': histories.source, 'line': histories.line }) as earliest
from _pipeline.renamed as renamed
inner join _pipeline.counted_histories as histories on renamed.history = histories.history
where renamed.is_apart
group by renamed.person
order by renamed.person;
