-- One row per tournament and hero, from the summary that knows most. Private.
create or replace view _pipeline.tournament_summaries as
select
    * replace (
        -- An e-mail gives these where a saved summary does not.
        max(rebuys) over copies as rebuys,
        max(bounties) over copies as bounties
    ),
    coalesce(prize > pool, false) as is_above_pool
from _pipeline.owned_summaries
window copies as (partition by site, tournament, entrant)
qualify row_number() over (
    copies order by
        entries desc nulls last, prize desc nulls last, place desc nulls last,
        entry_cost desc nulls last, started_at asc, currency asc, name asc
) = 1;
