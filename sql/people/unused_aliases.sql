-- One row per alias whose name or id is in no counted history, and is no folder of stored files,
-- in the order given.
with seated as (
    select distinct
        players.player as screen_name,
        players.site_id
    from _pipeline.player_hands as players
    anti join _pipeline.repeats using (file_id, line)
    where
        players.player in (select by_name.screen_name from _pipeline.aliases as by_name)
        or players.site_id in (select by_id.site_id from _pipeline.aliases as by_id)
)

select aliases.*
from _pipeline.aliases as aliases
anti join seated as by_name on aliases.screen_name = by_name.screen_name
anti join seated as by_id on aliases.site_id = by_id.site_id
anti join _pipeline.files as files on _pipeline.is_within(files.source, aliases.folder)
where coalesce(aliases.screen_name, aliases.site_id) is not null
order by aliases.rowid;
