-- One row per tournament and hero, with what the hands say of it. Private.
create or replace view _pipeline.tournament_hands as
with counted as (
    select
        history,
        site,
        tournament,
        row_number() over (order by played_at, length(hand_id), hand_id, line) as turn
    from _pipeline.counted_histories
    where tournament is not null
),

played as (
    select plays.*, counted.turn
    from _pipeline.tournament_plays as plays
    inner join counted using (history, site, tournament)
),

heroes as (
    select
        site,
        tournament,
        entrant,
        min(player) as player,
        count(*) as hands,
        min(played_at) as started_at,
        max(table_size) as table_size,
        max(turn) as last_turn,
        count(*) filter (is_bust) - (arg_max(is_bust, turn) is true)::integer as comebacks
    from played
    group by site, tournament, entrant
),

-- A player may buy more chips in a hand for which they have no seat.
events as (
    select
        heroes.*,
        counted.turn,
        said.* exclude (file_id, line, player),  -- noqa: RF02
        -- This is the buy-in's currency. A freeroll takes that of whatever else was paid or won.
        first(said.currency) over (
            partition by heroes.site, heroes.tournament, heroes.entrant
            order by said.amount > 0 desc nulls last, said.event != 'entry', said.currency
        ) as own_currency,
        case when said.amount = 0 or said.currency = own_currency then said.amount end as worth
    from _pipeline.tournament_events as said
    inner join counted on _pipeline.history_key(said.file_id, said.line) = counted.history
    left join played on counted.history = played.history and said.player = played.screen_name
    inner join heroes
        on
            counted.site = heroes.site and counted.tournament = heroes.tournament
            and coalesce(played.entrant, said.player, heroes.entrant) = heroes.entrant
),

-- iPoker repeats an entry's rebuys and result in each hand, with the entry's code as their name.
-- The fullest of each counts once, as of that entry's last hand.
counted_once as (
    select
        * replace (max(turn) over repeats as turn),
        true as is_coded
    from events
    where event != 'entry' and name is not null
    window repeats as (partition by site, tournament, entrant, event, name)
    qualify row_number() over (repeats order by place asc, worth desc) = 1
    union all
    select
        *,
        false as is_coded
    from events
    where event = 'entry' or name is null
),

sums as (
    select
        site,
        tournament,
        entrant,
        min(name) filter (event = 'entry') as name,
        bool_or(is_coded) as is_coded,
        min(own_currency) as currency,
        max(worth) filter (event = 'entry') as entry_cost,
        bool_or(turn >= last_turn and event in ('finish', 'ticket')) as is_over,
        -- Whoever plays on after a finish has entered again.
        1 + count(*) filter (event = 'finish' and turn < last_turn) as entries,
        count(*) filter (event = 'rebuy') as times_bought,
        min(place) filter (turn >= last_turn) as place,
        bool_or(event in ('bounty', 'own bounty')) as is_knockout,
        arg_max(worth, turn) filter (event = 'own bounty') as own_bounty,
        _pipeline.known_sum(list(worth) filter (event = 'rebuy')) as rebuys,
        _pipeline.known_sum(list(worth) filter (event = 'bounty')) as bounties,
        _pipeline.known_sum(list(worth) filter (event in ('finish', 'ticket'))) as prize
    from counted_once
    group by site, tournament, entrant
)

select
    -- With codes, the entries are known, and a comeback is a rebuy.
    heroes.* replace (case when sums.is_coded then 0 else heroes.comebacks end as comebacks),
    sums.* exclude (site, tournament, entrant, prize, is_coded),  -- noqa: RF02
    case when sums.is_over then sums.prize end as prize
from heroes
left join sums using (site, tournament, entrant);
