-- One row per decision, with the spot that it was made in. Private.
-- `hero` is the player's name if they are a hero at that site, and else null.
create or replace view _pipeline.situations as
with heroes as (
    select distinct
        histories.site,
        players.player as hero
    from _pipeline.pooled_players as players
    inner join _pipeline.counted_histories as histories using (history)
    where players.hero
)

select
    histories.source,
    histories.line,
    histories.played_at,
    histories.site,
    histories.kind,
    histories.rules,
    heroes.hero,
    decisions.street,
    decisions.action,
    case
        when decisions.street = $PREFLOP then players.position  -- noqa: RF02
        when decisions.in_position then 'in position'
        when not decisions.in_position then 'out of position'
    end as position,
    _pipeline.facing(decisions.street, decisions.raises, decisions.callers) as facing,
    case
        when decisions.depth < 10 * histories.big_blind then 'under 10'
        when decisions.depth < 20 * histories.big_blind then '10 to 20'
        when decisions.depth <= 40 * histories.big_blind then '20 to 40'
        when decisions.depth > 40 * histories.big_blind then 'over 40'
    end as depth
from _pipeline.decisions as decisions
inner join _pipeline.counted_histories as histories on decisions.history = histories.history
inner join _pipeline.pooled_players as players
    on _pipeline.player_key(decisions.history, decisions.seat) = players.player_key
left join heroes
    on histories.site is not distinct from heroes.site and players.player = heroes.hero;
