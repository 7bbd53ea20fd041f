select
    * exclude (recipe),
    recipe as settings,
    null::varchar as home
from _pipeline.old_files
