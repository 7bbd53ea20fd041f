-- The first few bad lines of each file in `wanted`.
select * from main.rejects
where source in (select wanted.source from wanted)
qualify row_number() over (partition by source order by line) <= 5
order by source, line;
