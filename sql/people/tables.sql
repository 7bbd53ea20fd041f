-- One row per set of the people in `candidates` who were dealt in to one history.
select distinct list(candidates.person order by candidates.person) as people  -- noqa: AM01
from _pipeline.player_hands as players
inner join candidates
    on
        players.player = candidates.screen_name
        and players.site_id is not distinct from candidates.site_id
group by players.file_id, players.line
having count(*) > 1;
