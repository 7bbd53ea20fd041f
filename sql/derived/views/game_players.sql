-- One row per player dealt into a counted hand of a PokerNow game. Private.
create or replace view _pipeline.game_players as
select
    games.game,
    hand_sessions.session,
    histories.kind,
    histories.currency,
    histories.played_at,
    histories.hand_number,
    players.player,
    players.screen_name,
    players.site_id,
    players.stack,
    (players.won - players.paid)::decimal(18, 4) as net
from _pipeline.games as games
inner join _pipeline.counted_histories as histories using (history)
inner join _pipeline.pooled_players as players using (history)
left join _pipeline.hand_sessions as hand_sessions using (history);
