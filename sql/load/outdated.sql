-- One row per file whose rule set has the name of a newer one, and so another definition.
select
    played.rules,
    played.source
from _pipeline.played as played
inner join _pipeline.rule_sets as newer
    on played.rules = newer.rules and played.rules_id < newer.rules_id
order by played.rules, played.source;
