-- One row per player dealt in, with what every copy of the history knows of them. `player` is
-- their alias, if they have one. Private.
create or replace view _pipeline.pooled_players as
with players as (
    select
        *,
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key
    from _pipeline.player_hands
)

select
    players.* replace (
        coalesce(renamed.player, players.player) as player,
        coalesce(pooled.hero, players.hero) as hero,
        coalesce(pooled.cards, players.cards) as cards
    ),
    players.player as screen_name
from players
left join _pipeline.pooled as pooled on players.player_key = pooled.player_key
left join _pipeline.renamed as renamed
    on players.player_key = _pipeline.player_key(renamed.history, renamed.seat);
