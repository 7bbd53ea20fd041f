-- The sources rows of the files in `wanted`.
select * from main.sources
where source in (select wanted.source from wanted)
order by source;
