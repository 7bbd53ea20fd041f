-- One row per schema, and per table or view of main or of ours.
select
    schema_name as name,
    'schema' as kind
from duckdb_schemas()
where database_name = current_database()
union all
select
    table_name as name,
    case
        when table_schema = '_pipeline' then '_pipeline'
        when table_type = 'VIEW' then 'view'
        else 'table'
    end as kind
from information_schema.tables
where table_catalog = current_database() and table_schema in ('main', '_pipeline');
