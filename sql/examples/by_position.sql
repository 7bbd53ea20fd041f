-- Your results from each position.
select
    histories.currency,
    player_hands.position,
    count(*) as hands,
    sum(player_hands.net) as net,
    round(100 * avg(player_hands.net / histories.big_blind), 1) as bb_per_100
from player_hands
inner join histories using (source, line)
where player_hands.hero
group by histories.currency, player_hands.position
order by histories.currency asc, bb_per_100 desc;
