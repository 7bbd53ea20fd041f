-- One row per PokerNow history, repeats included, with its game.
-- Logs are of one game if they share a hand or continue one another, directly or through others.
with recursive hands as materialized (
    select * from _pipeline.logged_hands
),

links as materialized (
    select distinct
        log as one,
        min(log) over (partition by hand) as other
    from hands
    union
    select
        earlier_log as one,
        later_log as other
    from _pipeline.continued_logs
),

both_ways as materialized (
    select * from links
    union
    select
        other,
        one
    from links
),

reached (log, other) as (
    select distinct
        log,
        log as other
    from hands
    union
    select
        reached.log,
        both_ways.other
    from reached
    inner join both_ways on reached.other = both_ways.one
),

logs as (
    select
        log,
        min(other) as game
    from reached
    group by log
)

select
    _pipeline.history_key(file_id, line) as history,
    game
from hands
inner join logs using (log)
