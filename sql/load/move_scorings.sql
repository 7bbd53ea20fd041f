-- Once the lines in `moved` have their new files, give those their players' names and rule sets.
update _pipeline.players as players set file_id = files.new_id
from (select distinct
    file_id,
    new_id
from moved) as files
where players.file_id = files.file_id;

insert into _pipeline.scorings by name
select distinct
    file_id,
    rules_id
from _pipeline.results
where file_id in (select moved.new_id from moved);
