-- Your results from each position. A tournament's chips are no money, so they have no net.
select kind, currency, position, count(*) as hands, sum(net) filter (kind != 'tournament') as net,
    round(100 * avg(net_bb), 1) as bb_100
from plays where hero
group by all order by kind, currency, bb_100 desc;
