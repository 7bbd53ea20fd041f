-- Must return no rows: everything stored belongs to a known file and rule set, and the reverse.
-- The catalogue says which private tables have a file_id, so that a new one is audited too.
set variable file_ids = (
    select
        string_agg(
            format('select distinct ''{0}'' as name, file_id from _pipeline.{0}', table_name),
            ' union all '
        )
    from information_schema.columns as cols
    inner join information_schema.tables as tabs using (table_catalog, table_schema, table_name)
    where
        table_catalog = current_database() and table_schema = '_pipeline'
        and tabs.table_type = 'BASE TABLE' and cols.column_name = 'file_id'
);

with of_files as (select * from query(getvariable('file_ids'))),

of_scorings as (
    select distinct
        file_id,
        rules_id
    from _pipeline.ranks
    union
    select distinct
        file_id,
        rules_id
    from _pipeline.tie_order
    union
    select distinct
        file_id,
        rules_id
    from _pipeline.placed
    union
    select distinct
        file_id,
        rules_id
    from _pipeline.standings
)

select
    'rows of no file in ' || of_files.name as orphan,
    file_id as id
from of_files
anti join _pipeline.files using (file_id)
union all
select
    'results of no scoring' as orphan,
    file_id as id
from of_scorings
anti join _pipeline.scored using (file_id, rules_id)
union all
select
    'a scoring with no results' as orphan,
    file_id as id
from _pipeline.scorings
anti join of_scorings using (file_id, rules_id)
union all
select
    'a hand with no result' as orphan,
    file_id as id
from _pipeline.seats
anti join _pipeline.placed using (file_id, seat_key)
union all
select
    'a rule set of no file' as orphan,
    rules_id as id
from _pipeline.rule_sets
anti join _pipeline.scored using (rules_id);
