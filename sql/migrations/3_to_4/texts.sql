-- The guess that `histories.sql` takes out is also the third line of a text's context.
with guessed as (
    select file_id from $files
    where contains(notices::varchar, 'taken for a tournament')
)

select
    * replace (
        if(file_id in (from guessed), regexp_extract(context, '.*(\n.*)?'), context) as context
    )
from $texts
