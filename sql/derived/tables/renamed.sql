-- One row per player dealt in who has an alias, with the name that they go by in that history.
with own_heroes as (
    select
        players.file_id,
        players.line,
        players.seat,
        file_heroes.person
    from _pipeline.player_hands as players
    inner join _pipeline.file_heroes as file_heroes using (file_id)
    where players.hero and players.player = 'Hero'
),

-- In the copy of a hand that counts, the `Hero` of another copy has a made-up name.
others_heroes as (
    select
        counted.file_id,
        counted.line,
        counted.seat,
        min(coalesce(own_heroes.person, by_name.person, 'Hero')) as person
    from _pipeline.twin_players as other
    inner join _pipeline.repeats as repeats using (file_id, line)
    left join own_heroes using (file_id, line, seat)
    left join _pipeline.aliases as by_name on other.player = by_name.screen_name
    inner join _pipeline.twin_players as counted
        on
            repeats.counted_file_id = counted.file_id
            and repeats.counted_line = counted.line
            and other.turn = counted.turn
    where
        other.hero and other.player = 'Hero'
        and exists (select 1 from _pipeline.file_heroes)
    group by all
),

claimed as (
    select
        file_id,
        line,
        seat,
        players.player as screen_name,
        coalesce(own_heroes.person, others_heroes.person, by_id.person, by_name.person) as person
    from _pipeline.player_hands as players
    left join own_heroes using (file_id, line, seat)
    left join others_heroes using (file_id, line, seat)
    left join _pipeline.aliases as by_id on players.site_id = by_id.site_id
    left join _pipeline.aliases as by_name on players.player = by_name.screen_name
    where exists (select 1 from _pipeline.aliases) or exists (select 1 from _pipeline.file_heroes)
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
