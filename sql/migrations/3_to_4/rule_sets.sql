-- A built-in that gave way to a user's rule set, as in `stud (built-in)`, has its own name again.
-- The upgrade then renames the user's.
select * replace (definition ->> 'name' as rules)
from $rule_sets
