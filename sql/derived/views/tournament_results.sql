-- One row per tournament and hero, with the result that the files and the user give. Private.
create or replace view _pipeline.tournament_results as
with found as (
    select
        *,
        case hands_lead
            when 1 then played_place
            when -1 then said_place
            else coalesce(said_place, played_place)
        end as place,
        case
            when hands_lead > 0 then played_prize
            when hands_lead < 0 then said_prize
            -- The hands may be silent about a ticket whose value the summary does not give.
            when said_place is not null then coalesce(said_prize, nullif(played_prize, 0))
            else coalesce(said_prize, played_prize)
        end as for_place,
        has_bounties or regexp_matches(coalesce(name, ''), '(?i)bount(y|ies)|knock.?out|\bP?KO\b')
            as knockout
    from _pipeline.tournament_sides
)

select
    found.* replace (
        coalesce(given.place, found.place) as place,
        coalesce(found.entries, case when given.buy_in is null then null else 1 end) as entries,
        found.is_above_pool and given.prize is null as is_above_pool,
        found.bounties
        + case coalesce(given.place, found.place) when 1 then found.own_bounty else 0 end
            as bounties
    ),
    coalesce(given.buy_in, found.entries * found.entry_cost + found.rebuys) as buy_in,
    given.buy_in as given_buy_in,
    given.prize as given_prize
from found
left join _pipeline.tournament_corrections as given
    on _pipeline.names_tournament(given.name, found.site, found.tournament);
