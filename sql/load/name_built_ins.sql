-- A built-in gives way to a user's rule set of its name, and has the name back once that has gone.
update _pipeline.rule_sets as built_in
set
    rules = (built_in.definition ->> 'name') || if(
        (built_in.definition ->> 'name') in (
            select own.rules from _pipeline.rule_sets as own
            where not own.is_built_in
        ), ' (built-in)', ''
    )
where built_in.is_built_in;
