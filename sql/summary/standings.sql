-- The standings rows of the files in `batch`.
select * from main.standings
where source in (select batch.source from batch)
order by source, rules, length(regexp_extract(player, '^Player [0-9]+$')), player;
