-- One row per file whose rule set has the name of a newer one, and so another definition.
select
    scored.rules,
    scored.source
from _pipeline.scored as scored
inner join _pipeline.rule_sets as newer
    on scored.rules = newer.rules and scored.rules_id < newer.rules_id
order by scored.rules, scored.source;
