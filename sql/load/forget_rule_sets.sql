-- Remove the rule sets that no file uses any more.
delete from _pipeline.rule_sets
where rules_id not in (select scorings.rules_id from _pipeline.scorings as scorings);
