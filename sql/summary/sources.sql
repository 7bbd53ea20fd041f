-- The sources rows of the files in `batch`.
select * from main.sources
where source in (select batch.source from batch)
order by source;
