-- One row per file in `leaving` with histories that neither its successor nor another file of
-- `staying` has in full, or with omissions that a later reader might mend. `hands` counts those of
-- which no copy at all stays.
with copies as (
    select
        copies.*,
        copies.file_id in (select staying.file_id from staying) as stays
    from _pipeline.copies as copies
),

covered as (
    select
        earlier.file_id,
        earlier.line,
        bool_or(other.file_id = leaving.successor)
        or earlier.knows & ~bit_or(other.knows) = 0 as in_full
    from copies as earlier
    inner join leaving on earlier.file_id = leaving.file_id
    inner join copies as other on earlier.hand = other.hand and other.stays
    group by earlier.file_id, earlier.line, earlier.knows
),

stored as (
    select
        file_id,
        line,
        site,
        hand_id,
        played_at,
        id_lasts,
        false as is_omission
    from _pipeline.histories
    union all
    select
        file_id,
        line,
        site,
        hand_id,
        played_at,
        id_lasts,
        true as is_omission
    from _pipeline.omissions
    where hand_id is not null and split_part(reason, ':', 1) not in ('cut short', 'cancelled')
),

lost_histories as (
    select
        earlier.file_id,
        earlier.line,
        covered.line is null as is_last
    from stored as earlier
    inner join leaving on earlier.file_id = leaving.file_id
    left join covered on earlier.file_id = covered.file_id and earlier.line = covered.line
    where
        covered.in_full is not true
        -- A hand that has been corrected still has its id and its time.
        and not exists (
            select 1 from stored as later
            where
                later.file_id = leaving.successor
                and later.hand_id = earlier.hand_id
                and later.site is not distinct from earlier.site
                and later.is_omission <= earlier.is_omission
                and coalesce(later.played_at = earlier.played_at, earlier.id_lasts)
        )
)

select
    file_id,
    list(line) as lines,
    count(*) filter (is_last) as hands
from lost_histories
group by file_id;
