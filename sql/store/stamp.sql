-- The one row that says what the last upgrade made.
select
    digest,
    release,
    views
from _pipeline.format;
