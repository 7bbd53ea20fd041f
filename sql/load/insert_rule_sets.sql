insert into _pipeline.rule_sets by name select * from new_rule_sets;
