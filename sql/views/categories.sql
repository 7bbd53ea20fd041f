create or replace view main.categories as
select
    rules,
    unnest(categories) as category,
    unnest(range(1, len(categories) + 1)) as level
from _pipeline.rule_sets;

comment on view main.categories is 'One row for each category of each rule set in use.';
comment on column main.categories.category is 'The name of the category.';
comment on column main.categories.level is '1 for the weakest category.';
