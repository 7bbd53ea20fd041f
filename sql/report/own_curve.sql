-- Running totals at up to $most turns of each player's, the last among them.
with running as (
    select
        number,
        turn,
        played_at,
        sum(net) over so_far as net,
        sum(expected_net) over so_far as expected_net,
        count(*) over (partition by number) as turns
    from own_hands
    window so_far as (partition by number order by turn)
)

select * from running
where turn = 1 or (turns - turn) % (turns // $most + 1) = 0
order by number, turn;
