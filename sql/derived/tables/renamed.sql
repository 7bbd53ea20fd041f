-- One row per player dealt in who has an alias, with the name that they go by in that history.
with claimed as (
    select
        players.file_id,
        players.line,
        players.seat,
        players.player as screen_name,
        coalesce(by_id.person, by_name.person) as person
    from _pipeline.player_hands as players
    left join _pipeline.aliases as by_id on players.site_id = by_id.site_id
    left join _pipeline.aliases as by_name on players.player = by_name.screen_name
    where exists (select 1 from _pipeline.aliases)
),

counted as (
    select
        *,
        count(*) over (partition by file_id, line, coalesce(person, screen_name)) > 1 as is_apart
    from claimed
),

tables as (
    select
        *,
        bool_or(is_apart) over history as has_clash,
        list(screen_name) over history as screen_names
    from counted
    window history as (partition by file_id, line)
)

select
    file_id,
    line,
    _pipeline.history_key(file_id, line) as history,
    seat,
    screen_name,
    person,
    is_apart,
    -- Those who stay apart keep their screen names, so no one else at the table may take one.
    case
        when is_apart or (has_clash and list_contains(screen_names, person)) then screen_name
        else person
    end as player
from tables
where person is not null
