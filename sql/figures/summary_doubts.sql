-- One row per summary in the files of `wanted` that counts for no one, or pays more than its pool.
with summaries as (
    select distinct
        files.source,
        summaries.site,
        summaries.tournament
    from _pipeline.summaries as summaries
    inner join _pipeline.files as files using (file_id)
    where files.source in (select wanted.source from wanted)
)

select
    summaries.*,
    count(results.hands) = 0 as has_no_owner
from summaries
left join _pipeline.tournament_results as results using (site, tournament)
group by all
having has_no_owner or bool_or(results.is_above_pool)
order by all;
