-- Your results in each month, from cash games and from tournaments. Luck is that of all-ins.
select kind, currency, strftime(played_at, '%Y-%m') as month, count(*) as hands,
    sum(net) as net, sum(net - expected_net) as luck
from plays where hero and kind = 'cash'
group by all
union all
select 'tournament' as kind, currency, strftime(started_at, '%Y-%m') as month, sum(hands) as hands,
    sum(net) as net, null as luck
from tournaments
group by all order by kind, currency, month;
