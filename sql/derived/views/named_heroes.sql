-- One row per file below a folder that is listed in [players], with its person. Private.
create or replace view _pipeline.named_heroes as
select
    files.file_id,
    arg_max(aliases.person, _pipeline.nearness(aliases.folder)) as person
from _pipeline.files as files
inner join _pipeline.aliases as aliases on _pipeline.is_within(files.source, aliases.folder)
where aliases.folder is not null
group by files.file_id;
