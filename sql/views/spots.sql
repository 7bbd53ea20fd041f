create or replace view main.spots as
with counted as materialized (
    select
        {
            'site': site, 'kind': kind, 'rules': rules, 'street': street,
            'position': position, 'facing': facing, 'depth': depth
        } as spot,
        hero,
        action,
        count(*) as times
    from _pipeline.situations
    group by site, kind, rules, street, position, facing, depth, hero, action
),

everyone as (
    select spot, action, sum(times) as times, sum(sum(times)) over (partition by spot) as chances
    from counted
    group by spot, action
),

heroes as (
    select spot, hero, sum(times) as chances from counted
    where hero is not null
    group by spot, hero
)

select
    spot['site'] as site,
    spot['kind'] as kind,
    spot['rules'] as rules,
    hero as player,
    string_split('$STREETS', ',')[spot['street'] + 1] as street,
    spot['position'] as position,
    spot['facing'] as facing,
    spot['depth'] as depth,
    string_split('$ACTIONS', ',')[action + 1] as action,
    heroes.chances::bigint as chances,
    coalesce(own.times, 0) / heroes.chances as rate,
    (everyone.chances - heroes.chances)::bigint as pool_chances,
    (everyone.times - coalesce(own.times, 0)) / nullif(pool_chances, 0) as pool_rate,
    _pipeline.z_score(rate, heroes.chances, pool_rate, pool_chances) as z
from heroes
inner join everyone using (spot)
left join counted as own using (spot, hero, action);

comment on view main.spots is
'One row per hero, spot and action: how often the hero does that, and how often others do.';
comment on column main.spots.rules is 'The rule set of the game that was played.';
comment on column main.spots.player is 'The hero.';
comment on column main.spots.street is 'preflop, flop, turn, river and so on, as in actions.';
comment on column main.spots.position is
'On the first street, as in plays. Later, in position or out of position.';
comment on column main.spots.depth is
'The stack in big blinds: under 10, 10 to 20, 20 to 40 (with both ends) or over 40.';
comment on column main.spots.action is 'fold, check, call, bet or raise.';
comment on column main.spots.chances is 'How many times the hero was in this spot.';
comment on column main.spots.rate is 'The share of those in which they did this, from 0 to 1.';
comment on column main.spots.pool_chances is
'How many times other players were in it, at the same site and in the same kind and game.';
comment on column main.spots.pool_rate is 'The share of those in which they did this.';
comment on column main.spots.z is
'rate minus pool_rate, in standard errors. By chance alone it seldom passes 3 or -3.';
