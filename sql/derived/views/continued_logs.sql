-- One row per PokerNow log that takes up where an earlier one stops. Private.
-- The numbers run on, but for a hand that either may have cut short. A player is in both hands,
-- and has kept their stack unless it is the same night. Each log takes only its likeliest partner.
create or replace view _pipeline.continued_logs as
with placed as (
    select
        *,
        hand_number = min(hand_number) over (partition by log) as is_first,
        hand_number = max(hand_number) over (partition by log) as is_last
    from _pipeline.logged_hands
),

-- A log does not really stop at a hand that another log goes on from.
edges as (
    select
        * exclude (is_first, is_last),
        bool_and(is_first) over (partition by hand) as opens,
        bool_and(is_last) over (partition by hand) as closes
    from placed
    qualify opens or closes
),

seated as (
    select
        edges.*,
        players.site_id,
        players.stack,
        players.stack + players.won - players.paid as stack_after
    from edges
    inner join _pipeline.player_hands as players using (file_id, line)
),

-- With a row for each number that may come next, the join need not try every pair of logs.
endings as (
    select
        *,
        hand_number + unnest([1, 2, 3]) as next_number
    from seated
    where closes
),

pairs as (
    select
        earlier.log as earlier_log,
        later.log as later_log,
        count(*) as players,
        count(*) filter (later.stack = earlier.stack_after) as kept_stacks,
        min(later.played_at - earlier.played_at) as pause
    from endings as earlier
    inner join seated as later
        on
            earlier.site_id = later.site_id
            and earlier.next_number = later.hand_number
            and earlier.played_at < later.played_at
    where later.opens
    group by earlier.log, later.log
    having kept_stacks > 0 or pause < interval 6 hour
)

select
    earlier_log,
    later_log
from pairs
qualify
    rank() over (partition by earlier_log order by kept_stacks desc, players desc, pause asc) = 1
    and rank() over (partition by later_log order by kept_stacks desc, players desc, pause asc) = 1;
