-- One row per screen name and id, the most frequent first. At PokerNow a name is typed anew for
-- each game; elsewhere it is an account's, and is wanted only with $everywhere.
select
    players.player as screen_name,
    players.site_id,
    count(*) as hands,
    coalesce(bool_or(histories.site = 'PokerNow'), false) as is_typed,
    bool_and(_pipeline.is_anonymous(histories.site, players.player, players.hero)) as is_anonymous
from _pipeline.player_hands as players
inner join _pipeline.counted_histories as histories
    on _pipeline.history_key(players.file_id, players.line) = histories.history
where players.player is not null and ($everywhere or histories.site = 'PokerNow')  -- noqa: RF02
group by players.player, players.site_id
order by hands desc, screen_name asc, players.site_id asc;
