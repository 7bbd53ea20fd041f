insert into _pipeline.rule_sets values ($rules_id, $rules, $definition, $categories);
