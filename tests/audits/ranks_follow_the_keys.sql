-- Must return no rows: each stored rank is one plain RANK() of all hands over the two keys.
select
    source,
    rules,
    rankings.line
from main.rankings as rankings
inner join main.totals as totals using (source, rules)
qualify rankings.rank != rank() over (
    partition by source, rules
    order by
        rankings.type_key,
        rankings.card_key,
        case when totals.ties = 'file-order' then rankings.line end
);
