-- One row per stored rule set.
select
    rules_id,
    rules,
    definition,
    is_built_in
from _pipeline.rule_sets;
