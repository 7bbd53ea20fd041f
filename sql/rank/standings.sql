-- One row per new file, rule set and player: sums over the shares of the pot.
insert into _pipeline.standings
-- By seat and id first, so that a name is looked up once and not for every hand.
with by_seat as (
    select
        file_id,
        rules_id,
        player_id,
        _pipeline.seat(seat_key) as seat,
        count(share) as deals,
        count(*) filter (share = 1) as wins,
        count(*) filter (share > 0 and share < 1) as splits
    from _pipeline.placed
    where file_id >= $first_new and ($last_new is null or file_id <= $last_new)
    group by file_id, rules_id, player_id, seat
)

select
    by_seat.file_id,
    by_seat.rules_id,
    _pipeline.player_name(players.player, by_seat.seat) as player_name,
    sum(by_seat.deals) as deals,
    sum(by_seat.wins) as wins,
    sum(by_seat.splits) as splits
from by_seat
left join _pipeline.players as players
    on by_seat.file_id = players.file_id and by_seat.player_id = players.player_id
where by_seat.deals > 0
group by by_seat.file_id, by_seat.rules_id, player_name;
