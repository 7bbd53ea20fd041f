-- One row per value that the columns `source`, `rules` and `category` have in this database.
select 'source' as name, source as held from _pipeline.files
union
select 'rules' as name, rules as held from _pipeline.rule_sets
union
select 'rules' as name, rules as held from _pipeline.histories
union
select 'category' as name, unnest(categories) as held from _pipeline.rule_sets
order by name, held;
