-- One row per file in `leaving` with summaries or a ledger that no file of `staying` has in full.
-- A summary is known by its tournament and whose it is, and a ledger by its first row. Either may
-- be saved while play goes on, so `progress` says how much of it a copy has.
with facts as (
    select
        file_id,
        line,
        concat_ws(' ', site, tournament, case when hero then player end) as known_by,
        count(place) over summary + coalesce(max(entries) over summary, 0) as progress
    from _pipeline.summaries
    window summary as (partition by file_id, line)
    union all
    select
        file_id,
        line,
        first(concat_ws(' ', site_id, started_at)) over (ledger order by started_at, site_id)
            as known_by,
        count(*) over ledger + count(ended_at) over ledger as progress
    from _pipeline.ledger_rows
    window ledger as (partition by file_id)
),

staying_facts as (
    select facts.* from facts
    semi join staying using (file_id)
)

select
    facts.file_id,
    list(distinct facts.line) as lines,
    0 as hands
from facts
semi join leaving using (file_id)
anti join staying_facts as other
    on facts.known_by = other.known_by and facts.progress <= other.progress
group by facts.file_id;
