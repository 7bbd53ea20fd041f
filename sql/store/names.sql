-- One row per schema, and per table or view of main: the names that ours could clash with.
select
    schema_name as name,
    'schema' as kind
from duckdb_schemas()
where database_name = current_database()
union all
select
    table_name as name,
    table_schema as kind
from information_schema.tables
where table_catalog = current_database() and table_schema in ('main', '_pipeline');
