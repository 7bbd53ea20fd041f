-- The `leaderboard` of a run's JSON: the plays of the chosen hands, by game and player.
select
    site,
    currency,
    tournament is not null as tournament,
    rules,
    player,
    bool_or(hero) as hero,
    count(*) as hands,
    sum(net) as net,
    _pipeline.bb_per_100(net_bb) as bb_per_100,
    coalesce(sum(net - expected_net), 0) as luck
from main.plays
where is_chosen_hand(source, line)
group by all
order by
    bool_or(hero) desc,
    hands desc,
    abs(sum(net)) desc,
    site asc,
    currency asc,
    rules asc,
    player asc;
