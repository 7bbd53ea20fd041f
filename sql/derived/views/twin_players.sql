-- One row per player of each history that may have a copy, which few have. Private.
-- `turn` counts the players dealt in, since only some exports list those who sit out.
create or replace view _pipeline.twin_players as
with twins as (
    select
        file_id,
        line
    from _pipeline.histories
    qualify count(*) over (
        partition by pot, case when id_lasts then hash(site, hand_id) else hash(board) end
    ) > 1
)

select
    players.*,
    _pipeline.history_key(players.file_id, players.line) as history,
    row_number() over (partition by players.file_id, players.line order by players.seat) as turn
from _pipeline.player_hands as players
semi join twins using (file_id, line);
