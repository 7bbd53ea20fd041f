-- Must return no rows: the shares of a deal add up to 1, and a lone hand has none.
select
    source,
    rules,
    line
from main.showdowns
group by source, rules, line
having if(count(*) = 1, count(share) > 0, abs(coalesce(sum(share), 0) - 1) > 1e-9);
