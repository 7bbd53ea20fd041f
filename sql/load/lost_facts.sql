-- One row per file in `leaving` with summaries or a ledger that no file of `staying` has.
-- A summary is known by its tournament and whose it is, and a ledger by its first row.
with facts as (
    select
        file_id,
        line,
        concat_ws(' ', site, tournament) as subject,
        concat_ws(' ', site, tournament, case when hero then player end) as known_by
    from _pipeline.summaries
    union all
    select
        file_id,
        line,
        null as subject,
        first(concat_ws(' ', site_id, started_at))
            over (partition by file_id order by started_at, site_id) as known_by
    from _pipeline.ledger_rows
)

select
    facts.file_id,
    list(distinct facts.line) as lines,
    0 as hands
from facts
inner join leaving on facts.file_id = leaving.file_id
-- A summary that has been corrected is still of its tournament.
anti join facts as later on leaving.successor = later.file_id and facts.subject = later.subject
where
    facts.known_by not in (
        select other.known_by from facts as other
        inner join staying on other.file_id = staying.file_id
    )
group by facts.file_id;
