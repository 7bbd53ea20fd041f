-- One row per table, view and macro of our private schema, with the word that DROP takes for it.
select
    table_name as name,
    if(table_type = 'VIEW', 'view', 'table') as kind
from information_schema.tables
where table_catalog = current_database() and table_schema = '_pipeline'
union
select
    function_name as name,
    if(function_type = 'macro', 'macro', 'macro table') as kind
from duckdb_functions()
where database_name = current_database() and schema_name = '_pipeline';
