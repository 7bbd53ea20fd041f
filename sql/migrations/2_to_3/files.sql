select
    *,
    null::varchar as reader,
    null::varchar as holds,
    null::varchar as bookmark
from $files
