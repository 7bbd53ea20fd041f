-- The totals rows of the files in `wanted`.
select * from main.totals
where source in (select wanted.source from wanted)
order by source, rules;
