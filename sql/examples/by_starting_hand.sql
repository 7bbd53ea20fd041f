-- Your results with each starting hand.
select
    histories.currency,
    player_hands.starting_hand,
    count(*) as hands,
    count(*) filter (player_hands.vpip) as played,
    sum(player_hands.net) as net
from player_hands
inner join histories using (source, line)
where player_hands.hero and player_hands.starting_hand is not null
group by histories.currency, player_hands.starting_hand
order by histories.currency asc, net desc, player_hands.starting_hand asc;
