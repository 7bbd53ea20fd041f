create or replace view main.tournaments as
with results as (
    select
        *,
        coalesce(given_prize, for_place + bounties) as prize,
        is_one_sum and knockout and prize > 0 as hides_bounties,
        case
            when not hides_bounties and place is null and prize = bounties then null
            when not hides_bounties then prize > bounties
            -- The sites pay at least a tenth of a field, and at most a quarter of a large one.
            when place = 1 or place <= entrants / 10 then true
            when place > entrants / 4 and entrants > 20 then false
        end as in_the_money,
        case
            when prize is null then null
            when not hides_bounties then least(bounties, prize)
            when not in_the_money then prize
        end as known_bounties
    from _pipeline.tournament_results
)

select
    site,
    tournament,
    name,
    player,
    started_at,
    currency,
    entries::bigint as entries,
    buy_in::decimal(18, 4) as buy_in,
    entrants::bigint as entrants,
    place::bigint as place,
    prize::decimal(18, 4) as prize,
    (prize - buy_in)::decimal(18, 4) as net,
    hands,
    known_bounties::decimal(18, 4) as bounties,
    in_the_money,
    _pipeline.tournament_format(
        said_format, name, entrants, table_size, pool / nullif(entry_cost, 0), said_start
    ) as format,
    knockout
from results;

comment on view main.tournaments is
'One row per tournament that a hero entered, from hands and summaries. What is not known is null.';
comment on column main.tournaments.site is 'The site.';
comment on column main.tournaments.tournament is 'The site''s id for it, as in plays.';
comment on column main.tournaments.name is
'Its name, if the site gives one.';
comment on column main.tournaments.player is 'The hero.';
comment on column main.tournaments.started_at is
'When it started; with no summary, the time of hero''s first hand.';
comment on column main.tournaments.currency is
'The currency of the buy-in, or of a freeroll''s prize; chips for play money.';
comment on column main.tournaments.entries is 'The first entry and any re-entries.';
comment on column main.tournaments.buy_in is
'All that was paid: fee, bounty, re-entries, rebuys and add-ons.';
comment on column main.tournaments.entrants is 'The size of the field, which a summary gives.';
comment on column main.tournaments.place is 'Where the last entry finished.';
comment on column main.tournaments.prize is
'All that was won, with bounties, and tickets at their stated value; 0 out of the money.';
comment on column main.tournaments.net is 'prize less buy_in.';
comment on column main.tournaments.hands is 'The loaded hands in which hero was dealt in.';
comment on column main.tournaments.bounties is
'The part of prize that is bounties; null if a site hides it in one sum, as GGPoker does.';
comment on column main.tournaments.in_the_money is
'Whether their place won a prize. Bounties do not count.';
comment on column main.tournaments.format is 'spin, sit and go or scheduled.';
comment on column main.tournaments.knockout is 'Whether the files show that it pays bounties.';
