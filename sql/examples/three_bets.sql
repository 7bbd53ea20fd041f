-- How often each player raises again when facing one raise before the flop.
with faced as (
    select
        source,
        line,
        player,
        action,
        count(*) filter (action = 'raise') over (
            partition by source, line order by step rows between unbounded preceding and 1 preceding
        ) as raises_before
    from actions
    where street = 'preflop' and action in ('fold', 'call', 'raise')
)

select
    player,
    count(*) as chances,
    count(*) filter (action = 'raise') as three_bets,
    round(100 * three_bets / chances, 1) as percentage
from faced
where raises_before = 1
group by player
order by chances desc, player asc;
