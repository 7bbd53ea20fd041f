-- Results refer to a rule set by its id, so they follow it to its new name.
update _pipeline.rule_sets
set rules = $name, definition = $text
where rules_id = $id;
