-- Every file, those with faults first.
select * from main.sources
order by status = 'loaded', source;
