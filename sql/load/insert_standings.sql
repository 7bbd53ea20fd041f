-- One row per new file, rule set and player: sums over the shares of the pot.
insert into _pipeline.standings
with shares as (
    select
        file_id,
        rules_id,
        seat,
        player,
        _pipeline.share(file_id, rules_id, line, strength, players) as share
    from _pipeline.seats
    where file_id >= $first_new and players > 1
),

-- By seat first, so that a default name is made once and not for every hand.
by_seat as (
    select
        file_id,
        rules_id,
        seat,
        player,
        count(*) as deals,
        count(*) filter (share = 1) as wins,
        count(*) filter (share > 0 and share < 1) as splits
    from shares
    group by file_id, rules_id, seat, player
)

select
    file_id,
    rules_id,
    _pipeline.player_name(player, seat) as player_name,
    sum(deals) as deals,
    sum(wins) as wins,
    sum(splits) as splits
from by_seat
group by file_id, rules_id, player_name;
