-- One row per file in `leaving` with histories that no file of `staying` has in full, not even its
-- successor, or with omissions that a later reader might mend. `hands` counts those of which no
-- copy at all stays. The histories in `corrected` have only been replaced.
with copies as (
    select
        copies.*,
        copies.file_id in (select staying.file_id from staying) as stays
    from _pipeline.copies as copies
),

copied as (
    select
        earlier.file_id,
        earlier.line,
        earlier.knows & ~bit_or(other.knows) = 0 as in_full
    from copies as earlier
    semi join leaving on earlier.file_id = leaving.file_id
    inner join copies as other on earlier.hand = other.hand and other.stays
    group by earlier.file_id, earlier.line, earlier.knows
),

stored as (
    select
        file_id,
        line
    from _pipeline.histories
    union all
    select
        file_id,
        line
    from _pipeline.omissions
    where hand_id is not null and split_part(reason, ':', 1) not in ('cut short', 'cancelled')
)

select
    stored.file_id,
    list(stored.line) as lines,
    count(*) filter (copied.line is null) as hands
from stored
semi join leaving on stored.file_id = leaving.file_id
left join copied on stored.file_id = copied.file_id and stored.line = copied.line
left join corrected on stored.file_id = corrected.file_id and stored.line = corrected.line
where coalesce(not copied.in_full, corrected.line is null)
group by stored.file_id;
