create or replace view main.tournaments as
with results as (
    select
        *,
        (entries * entry_cost + rebuys)::decimal(18, 4) as buy_in,
        case hands_lead
            when 1 then played_place
            when -1 then said_place
            else coalesce(said_place, played_place)
        end as place,
        (bounties + case
            when hands_lead > 0 then played_prize
            when hands_lead < 0 then said_prize
            -- The hands may be silent about a ticket whose value the summary does not give.
            when said_place is not null then coalesce(said_prize, nullif(played_prize, 0))
            else played_prize
        end)::decimal(18, 4) as prize
    from _pipeline.tournament_sides
)

select
    site,
    tournament,
    name,
    player,
    started_at,
    currency,
    entries::bigint as entries,
    buy_in,
    entrants::bigint as entrants,
    place::bigint as place,
    prize,
    (prize - buy_in)::decimal(18, 4) as net,
    hands
from results;

comment on view main.tournaments is
'One row per tournament that a hero entered, from hands and summaries. What is not known is null.';
comment on column main.tournaments.site is 'The site.';
comment on column main.tournaments.tournament is 'The site''s id for it, as in plays.';
comment on column main.tournaments.name is
'Its name, where the site gives one, as GGPoker, Winamax and CoinPoker do.';
comment on column main.tournaments.player is 'The hero.';
comment on column main.tournaments.started_at is
'When it started; with no summary, the time of hero''s first hand.';
comment on column main.tournaments.currency is
'That of the buy-in, or of a freeroll''s prize; chips for play money.';
comment on column main.tournaments.entries is 'The first entry and any re-entries.';
comment on column main.tournaments.buy_in is
'All that was paid: fee, bounty, re-entries, rebuys and add-ons.';
comment on column main.tournaments.entrants is 'The size of the field, which a summary gives.';
comment on column main.tournaments.place is 'Where the last entry finished.';
comment on column main.tournaments.prize is
'All that was won, with bounties, and tickets at their stated value; 0 out of the money.';
comment on column main.tournaments.net is 'prize less buy_in.';
comment on column main.tournaments.hands is 'The loaded hands in which hero was dealt in.';
