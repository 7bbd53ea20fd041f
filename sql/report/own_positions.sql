-- Each player's results by position, in the order of acting before the flop.
select
    number,
    position,
    count(*) as hands,
    sum(net) as net,
    100 * avg(blinds) as bb_per_100
from own_hands
where position is not null
group by number, position
order by
    number,
    coalesce(list_position(['LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], position), 0),
    position;
