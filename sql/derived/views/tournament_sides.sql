-- One row per tournament and hero, with what is `said` by summaries and `played` in hands. Private.
create or replace view _pipeline.tournament_sides as
-- A summary gives these even if it does not list hero.
with fields as (
    select
        site,
        tournament,
        min(started_at) as started_at,
        max(entrants) as entrants,
        min(format) as format,
        max(pool) as pool,
        bool_or(is_knockout) as is_knockout
    from _pipeline.summaries
    group by site, tournament
)

select
    site,
    tournament,
    said.place as said_place,
    played.place as played_place,
    said.is_above_pool,
    fields.entrants,
    fields.pool,
    fields.started_at as said_start,
    fields.format as said_format,
    played.table_size,
    case when said.is_above_pool then null else said.prize end as said_prize,
    coalesce(said.name, played.name) as name,
    coalesce(played.player, said.goes_by, aliases.person, entrant) as player,
    coalesce(fields.started_at, played.started_at) as started_at,
    coalesce(played.hands, 0) as hands,
    coalesce(fields.is_knockout or played.is_knockout, false) as has_bounties,
    -- An old summary may give real money with no sign.
    coalesce(said.currency = played.currency, true)
    or (said.currency = 'chips' and said.entry_cost = played.entry_cost) is true as is_one_currency,
    coalesce(case when is_one_currency then played.currency end, said.currency) as currency,
    -- Whoever loses every chip and plays on has entered again, unless they bought more.
    greatest(
        played.entries,
        case when coalesce(said.rebuys, 0) = 0 then 1 + played.comebacks - played.times_bought end
    ) as played_entries,
    -- With neither a buy-in nor a summary, nothing says that the first entry is in the hands.
    case
        when said.entries is not null or played.entry_cost is not null
            then greatest(said.entries, played_entries)
    end as entries,
    -- A summary may have been saved before a re-entry.
    coalesce(sign(played_entries - said.entries), 0) as hands_lead,
    -- The fuller buy-in is right, because some summaries leave out the bounty.
    greatest(said.entry_cost, case when is_one_currency then played.entry_cost end) as entry_cost,
    case when is_one_currency or played.prize = 0 then played.prize end as played_prize,
    case
        when played.entries is null or played.rebuys = 0 then coalesce(said.rebuys, 0)
        when is_one_currency then greatest(said.rebuys, played.rebuys)
        else said.rebuys
    end as rebuys,
    case
        when played.entries is null or played.bounties = 0 then coalesce(said.bounties, 0)
        when is_one_currency and hands_lead > 0 then greatest(said.bounties, played.bounties)
        when is_one_currency then coalesce(said.bounties, played.bounties)
        else said.bounties
    end as bounties,
    -- These sites' summaries give one sum, with the bounties in it.
    site in ('GGPoker', '888poker') and said.bounties is null as is_one_sum,
    -- The winner keeps their own bounty. A summary that states bounties has counted it.
    case
        when is_one_sum or said.bounties is not null then 0
        else coalesce(played.own_bounty, said.entry_bounty, 0)
    end as own_bounty
from _pipeline.tournament_summaries as said
full join _pipeline.tournament_hands as played using (site, tournament, entrant)
left join _pipeline.aliases as aliases on entrant = aliases.screen_name
left join fields using (site, tournament);
