-- One row per private table that has rows for each file, and how to get the line of a row `old`.
select
    tables.table_name as name,
    case
        when bool_or(columns.column_name = 'line') then 'old.line'
        when bool_or(columns.column_name = 'seat_key') then '_pipeline.line(old.seat_key)'
    end as line
from duckdb_tables() as tables
inner join duckdb_columns() as columns using (table_oid)
where tables.database_name = current_database() and tables.schema_name = '_pipeline'
group by tables.table_name
having bool_or(columns.column_name = 'file_id')
order by tables.table_name;
