-- One row per stored rule set.
select
    rules_id,
    definition
from _pipeline.rule_sets;
