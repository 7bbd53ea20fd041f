-- One row per table and view that a query finds by its bare name.
select
    table_name as name,
    list(column_name order by column_index) as columns,
    list(data_type order by column_index) as types,
    list(comment order by column_index) as comments
from duckdb_columns()
where database_name = current_database() and schema_name = 'main' and not internal
group by table_name
order by table_name;
