-- One row per history or omission of a file in `leaving` that its successor has in a corrected
-- form. That has the same id and time. With no time an id says little, because numbers start again
-- in each file. So there, all must be the same but some of the names.
create or replace temp table corrected as
with stored as (
    select
        columns(['file_id', 'line', 'site', 'hand_id', 'played_at', 'id_lasts']),
        false as is_omission
    from _pipeline.histories
    union all
    select
        columns(['file_id', 'line', 'site', 'hand_id', 'played_at', 'id_lasts']),
        true as is_omission
    from _pipeline.omissions
),

pairs as (
    select
        earlier.file_id,
        earlier.line,
        later.file_id as later_file_id,
        later.line as later_line,
        coalesce(later.played_at = earlier.played_at, earlier.id_lasts) as has_same_time,
        earlier.played_at is null and later.played_at is null as is_undated
    from stored as earlier
    inner join leaving on earlier.file_id = leaving.file_id
    inner join stored as later
        on
            leaving.successor = later.file_id
            and earlier.hand_id = later.hand_id
            and earlier.site is not distinct from later.site
            and earlier.is_omission >= later.is_omission
),

undated as (
    select
        file_id,
        line,
        board
    from _pipeline.histories
    where
        played_at is null
        and file_id in (select unnest([leaving.file_id, leaving.successor]) from leaving)
),

seated as (
    select
        file_id,
        line,
        undated.board,
        list(players.player) as players,
        list([players.stack, players.paid] order by players.seat) as chips,
        list(players.cards order by players.seat) as cards
    from _pipeline.player_hands as players
    inner join undated using (file_id, line)
    group by file_id, line, undated.board
)

select distinct
    pairs.file_id,
    pairs.line
from pairs
left join seated as earlier on pairs.file_id = earlier.file_id and pairs.line = earlier.line
left join seated as later on pairs.later_file_id = later.file_id and pairs.later_line = later.line
where
    pairs.has_same_time
    or (
        pairs.is_undated
        and list_has_any(earlier.players, later.players)
        and (earlier.board, earlier.chips, earlier.cards)
        is not distinct from (later.board, later.chips, later.cards)
    );
