-- One row per view of schema main, with its number of columns.
select
    lower(view_name) as name,
    column_count as columns
from duckdb_views()
where database_name = current_database() and schema_name = 'main' and not internal;
