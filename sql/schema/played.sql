-- One row per file with hands, and rule set, with their names. Private.
create view _pipeline.played as
select
    games.*,
    files.source,
    files.status,
    files.hands,
    rule_sets.rules,
    rule_sets.categories
from _pipeline.games as games
inner join _pipeline.files as files on games.file_id = files.file_id
inner join _pipeline.rule_sets as rule_sets on games.rules_id = rule_sets.rules_id;
