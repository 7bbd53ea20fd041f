-- No alias of format 3 was a folder.
select
    *,
    null as folder
from $aliases
