-- The totals rows of the files in `batch`.
select * from main.totals
where source in (select batch.source from batch)
order by source, rules;
