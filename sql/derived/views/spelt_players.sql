-- One row per file and player that it names, under their usual spelling. Private.
create or replace view _pipeline.spelt_players as
select
    players.file_id,
    players.player_id,
    coalesce(spellings.player, players.player) as player
from _pipeline.players as players
inner join _pipeline.files as files using (file_id)
left join _pipeline.spellings as spellings
    on players.player = spellings.spelling and files.histories = 0;
