-- One row per summary and hero in it. Private. `entrant` is as in `tournament_plays`.
create or replace view _pipeline.owned_summaries as
with listed as materialized (
    select
        summaries.*,
        coalesce(
            case when summaries.player = 'Hero' then file_heroes.person end,
            aliases.person,
            summaries.player
        ) as goes_by,
        case
            when _pipeline.hides_opponents(summaries.site) then goes_by else summaries.player
        end as entrant,
        bool_or(summaries.hero and summaries.player is not null) over summary as has_owner,
        min(summaries.place) filter (summaries.hero) over summary as owners_place
    from _pipeline.summaries as summaries
    left join _pipeline.file_heroes as file_heroes using (file_id)
    left join _pipeline.aliases as aliases on summaries.player = aliases.screen_name
    window summary as (partition by summaries.file_id, summaries.line)
),

site_heroes as (
    select
        histories.site,
        players.screen_name as entrant
    from _pipeline.counted_histories as histories
    inner join _pipeline.pooled_players as players using (history)
    where players.hero
    union
    select site, entrant from listed
    where hero and entrant is not null
),

-- A summary that names no owner is that of the finisher who is hero in the site's other files.
owners as (
    select site, tournament, entrant from _pipeline.tournament_plays
    union
    select site, tournament, entrant from listed
    where hero and entrant is not null
    union
    select site, listed.tournament, entrant from listed
    semi join site_heroes using (site, entrant)
    where not listed.has_owner and listed.place = coalesce(listed.owners_place, listed.place)
),

-- A result with no name at all is that of the tournament's only hero, or else the site's.
nameless as (
    select
        listed.file_id,
        listed.line,
        case
            when count(distinct owners.entrant) = 1 then min(owners.entrant)
            when count(distinct site_heroes.entrant) = 1 then min(site_heroes.entrant)
        end as entrant
    from listed
    left join owners using (site, tournament)
    left join site_heroes using (site)
    where listed.player is null
    group by listed.file_id, listed.line
)

select listed.* replace (coalesce(listed.entrant, nameless.entrant) as entrant)
from listed
left join nameless using (file_id, line)
where listed.hero or (listed.site, listed.tournament, listed.entrant) in (from owners);
