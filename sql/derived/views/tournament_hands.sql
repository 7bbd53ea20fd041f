-- One row per tournament and hero, with what the hands say of it. Private.
create or replace view _pipeline.tournament_hands as
with counted as (
    select
        history,
        site,
        tournament,
        played_at,
        row_number() over (order by played_at, length(hand_id), hand_id, line) as turn
    from _pipeline.counted_histories
    where tournament is not null
),

heroes as (
    select
        counted.site,
        counted.tournament,
        players.screen_name,
        min(players.player) as player,
        count(*) as hands,
        min(counted.played_at) as started_at,
        max(counted.turn) as last_turn
    from counted
    inner join _pipeline.pooled_players as players on counted.history = players.history
    -- This leaves out the opponents early, because grouping them all is slow.
    semi join _pipeline.pooled_players as seated
        on players.screen_name = seated.screen_name and seated.hero
    group by counted.site, counted.tournament, players.screen_name
    having bool_or(players.hero)
),

events as (
    select
        heroes.site,
        heroes.tournament,
        heroes.screen_name,
        heroes.last_turn,
        counted.turn,
        said.* exclude (file_id, line, player),  -- noqa: RF02
        -- This is the buy-in's currency. A freeroll takes that of whatever else was paid or won.
        first(said.currency) over (
            partition by heroes.site, heroes.tournament, heroes.screen_name
            order by said.amount > 0 desc nulls last, said.event != 'entry', said.currency
        ) as own_currency
    from _pipeline.tournament_events as said
    inner join counted on _pipeline.history_key(said.file_id, said.line) = counted.history
    inner join heroes
        on
            counted.site = heroes.site and counted.tournament = heroes.tournament
            and coalesce(said.player, heroes.screen_name) = heroes.screen_name
),

valued as (
    select
        *,
        case when amount = 0 or currency = own_currency then amount end as worth
    from events
),

sums as (
    select
        site,
        tournament,
        screen_name,
        min(name) as name,
        min(own_currency) as currency,
        max(worth) filter (event = 'entry') as entry_cost,
        coalesce(max(turn >= last_turn) filter (event in ('finish', 'ticket')), false) as is_over,
        -- Whoever plays on after a finish has entered again.
        1 + count(*) filter (event = 'finish' and turn < last_turn) as entries,
        min(place) filter (turn >= last_turn) as place,
        _pipeline.known_sum(list(worth) filter (event = 'rebuy')) as rebuys,
        _pipeline.known_sum(list(worth) filter (event = 'bounty')) as bounties,
        _pipeline.known_sum(list(worth) filter (event in ('finish', 'ticket'))) as prize
    from valued
    group by site, tournament, screen_name
)

select
    heroes.* exclude (last_turn),  -- noqa: RF02
    sums.* exclude (site, tournament, screen_name, prize),
    case when sums.is_over then sums.prize end as prize
from heroes
left join sums using (site, tournament, screen_name);
