-- The standings rows of the files in `wanted`.
select * from main.standings
where source in (select wanted.source from wanted)
order by source, rules, length(regexp_extract(player, '^Player [0-9]+$')), player;
