-- The first few bad lines of each file in `batch`.
select * from main.rejects
where source in (select batch.source from batch)
qualify row_number() over (partition by source order by line) <= 5
order by source, line;
