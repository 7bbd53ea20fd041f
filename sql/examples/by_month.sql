-- Your results in each month, and how much of them was luck in all-ins.
select
    histories.currency,
    strftime(histories.played_at, '%Y-%m') as played_in,
    count(*) as hands,
    sum(player_hands.net) as net,
    sum(player_hands.net - player_hands.expected_net) as luck
from player_hands
inner join histories using (source, line)
where player_hands.hero
group by histories.currency, played_in
order by histories.currency, played_in;
