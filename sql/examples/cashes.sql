-- How often you finish in the money in each format, and what you win in bounties.
select currency, format, knockout, count(*) as played,
    round(100 * avg(in_the_money::integer), 1) as cash_percent, sum(bounties) as bounties,
    sum(net) as net
from tournaments where net is not null
group by all order by currency, format, knockout;
