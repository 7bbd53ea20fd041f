-- One row per hand of a tournament, and hero of that tournament who was dealt in. Private.
-- An `entrant` is a screen name, or at a site that hides names, the person behind a `Hero`.
create or replace view _pipeline.tournament_plays as
select
    histories.history,
    histories.site,
    histories.tournament,
    histories.played_at,
    seated.screen_name,
    seated.player,
    coalesce(histories.table_size, histories.players) as table_size,
    seated.stack + seated.won - seated.paid = 0 as is_bust,
    case
        when _pipeline.hides_opponents(histories.site) then seated.player else seated.screen_name
    end as entrant
from _pipeline.counted_histories as histories
inner join _pipeline.pooled_players as seated on histories.history = seated.history
-- This leaves out the opponents early, because grouping them all is slow.
semi join _pipeline.pooled_players as heroes
    on seated.screen_name = heroes.screen_name and heroes.hero
where histories.tournament is not null
qualify bool_or(seated.hero) over (partition by histories.site, histories.tournament, entrant);
