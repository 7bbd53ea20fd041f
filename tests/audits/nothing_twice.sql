-- Must return no rows: no hand, file or rule set is stored twice.
select
    'hand' as kind,
    source as name
from main.hands
group by source, line, seat
having count(*) > 1
union all
select
    'file' as kind,
    source as name
from main.sources
group by source
having count(*) > 1
union all
select
    'rule set' as kind,
    rules as name
from _pipeline.rule_sets
group by rules
having count(*) > 1;
