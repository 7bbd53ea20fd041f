-- One row per folder or file whose `Hero` was dealt in beside the `Hero` of another. Private.
-- Each is known by its path, as far as the first part in which the two paths differ.
create or replace view _pipeline.rival_heroes as
with heroes as (
    select
        copies.hand,
        players.turn,
        string_split(replace(files.source, '.zip#', '.zip/'), '/') as parts,
        files.source,
        coalesce(folders.person, by_name.person, 'Hero') as person
    from _pipeline.twin_players as players
    inner join _pipeline.copies as copies using (file_id, line)
    inner join _pipeline.files as files using (file_id)
    left join _pipeline.named_heroes as folders using (file_id)
    left join _pipeline.aliases as by_name on players.player = by_name.screen_name
    where players.hero and players.player = 'Hero'
),

-- Lists of unequal length differ where the shorter ends, at the latest.
partings as (
    select distinct
        one.source,
        one.parts,
        list_position(
            list_transform(range(1, len(one.parts) + 1), lambda n: one.parts[n] = other.parts[n]),  -- noqa: RF02, LT05
            false
        ) as depth
    from heroes as one
    inner join heroes as other
        on one.hand = other.hand and one.turn != other.turn and one.person = other.person
)

select distinct left(source, length(array_to_string(parts[:depth], '/'))) as place
from partings
where depth is not null;
