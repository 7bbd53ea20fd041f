-- One row per file whose `Hero` is a person apart: one whom a folder names, or one who has met
-- another `Hero`. The second is called after their path, as in `Hero (ada)`.
with rivals as (
    select
        files.file_id,
        arg_max(rivals.place, length(rivals.place)) as place
    from _pipeline.files as files
    inner join _pipeline.rival_heroes as rivals on _pipeline.is_within(files.source, rivals.place)
    group by files.file_id
)

select
    file_id,
    coalesce(named.person, by_name.person, 'Hero')
    || coalesce(' (' || rivals.place || ')', '') as person,
    rivals.place as rival_place
from _pipeline.named_heroes as named
full join rivals using (file_id)
left join _pipeline.aliases as by_name on by_name.screen_name = 'Hero'
