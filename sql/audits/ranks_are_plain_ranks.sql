-- Must return no rows: each stored rank is what one plain RANK() over every hand gives.
select
    source,
    rules,
    rankings.line
from main.rankings as rankings
inner join main.totals as totals using (source, rules)
qualify
    rankings.rank
    != _pipeline.plain_rank(source, rules, rankings.strength, rankings.line, totals.ties);
