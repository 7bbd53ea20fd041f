-- One row per new file, rule set and player: sums over the shares of the pot.
insert into _pipeline.standings
with shares as (
    select
        game_id,
        seat,
        player_id,
        _pipeline.share(game_id, game_id, line, strength, players) as share
    from _pipeline.seated
    where game_id >= $first_new
),

-- By seat and id first, so that a name is looked up once and not for every hand.
by_seat as (
    select
        game_id,
        seat,
        player_id,
        count(share) as deals,
        count(*) filter (share = 1) as wins,
        count(*) filter (share > 0 and share < 1) as splits
    from shares
    group by game_id, seat, player_id
)

select
    by_seat.game_id,
    _pipeline.player_name(players.player, by_seat.seat) as player_name,
    sum(by_seat.deals) as deals,
    sum(by_seat.wins) as wins,
    sum(by_seat.splits) as splits
from by_seat
inner join _pipeline.games as games on by_seat.game_id = games.game_id
left join
    _pipeline.players as players
    on games.file_id = players.file_id and by_seat.player_id = players.player_id
where by_seat.deals > 0
group by by_seat.game_id, player_name;
