-- One row per summary in the files of `wanted` that counts for no one, pays more than its pool, or
-- may have left the bounty out of its buy-in, with no hands to state it.
with summaries as (
    select distinct
        files.source,
        summaries.site,
        summaries.tournament,
        summaries.site = 'Winamax' and summaries.is_knockout
        and summaries.entry_cost > 0 and summaries.entry_bounty is null as states_no_bounty
    from _pipeline.summaries as summaries
    inner join _pipeline.files as files using (file_id)
    where files.source in (select wanted.source from wanted)
)

select
    summaries.source,
    summaries.site,
    summaries.tournament,
    count(results.hands) = 0 as has_no_owner,
    bool_or(results.is_above_pool) as is_above_pool,
    bool_or(
        summaries.states_no_bounty and results.hands = 0 and results.given_buy_in is null
    ) as lacks_bounty
from summaries
left join _pipeline.tournament_results as results using (site, tournament)
group by all
having has_no_owner or lacks_bounty or bool_or(results.is_above_pool)
order by all;
