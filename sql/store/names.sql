-- One row per table or view of schema main, and one each for our schema and our format table.
select
    lower(table_name) as name,
    if(schema_name = 'main', 'table', 'format') as kind,
    null as comment
from duckdb_tables()
where
    database_name = current_database()
    and (schema_name = 'main' or (schema_name = '_pipeline' and table_name = 'format'))
union all
select
    lower(view_name) as name,
    'view' as kind,
    comment
from duckdb_views()
where database_name = current_database() and schema_name = 'main' and not internal
union all
select
    schema_name as name,
    'schema' as kind,
    null as comment
from duckdb_schemas()
where database_name = current_database() and lower(schema_name) = '_pipeline';
