-- One row per table, view and macro of our private schema, with the word that DROP takes for it.
select
    table_name as name,
    'table' as kind
from duckdb_tables()
where database_name = current_database() and schema_name = '_pipeline'
union
select
    view_name as name,
    'view' as kind
from duckdb_views()
where database_name = current_database() and schema_name = '_pipeline'
union
select
    function_name as name,
    if(function_type = 'macro', 'macro', 'macro table') as kind
from duckdb_functions()
where database_name = current_database() and schema_name = '_pipeline';
