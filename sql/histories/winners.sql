-- One row per pot, board, half and winner: RANK() among those who may win each pot.
-- `high` and `low` are structs of keys, which the linter takes for tables.
-- noqa: disable=RF02,RF03
create or replace temp table winners as
with claims as (
    select
        file_id, line, seat, seat_key, muck_order, pots,
        unnest(generate_series(1, last_pot)) as pot
    from contenders
),

entries as (
    select
        file_id, line, pot, seat, high, low,
        pots[pot]::double as amount,
        coalesce(run, 1) as run
    from claims
    left join strengths using (file_id, seat_key)
    window in_pot as (partition by file_id, line, pot)
    -- A mucked hand is out. But if all in a pot were mucked, the last had it to themselves.
    qualify
        muck_order is null
        or (
            bool_and(muck_order is not null) over in_pot
            and muck_order = max(muck_order) over in_pot
        )
),

placed as (
    select
        * exclude (high, low),
        rank() over (contest order by high.type_key desc, high.card_key desc) = 1 as wins_high,
        rank() over (contest order by low.type_key desc, low.card_key desc) = 1
        and coalesce(low.type_key, 0) > 0 as wins_low
    from entries
    window contest as (partition by file_id, line, pot, run)
),

-- Only the winners are left, so the windows here are small.
counted as (
    select
        *,
        max(run) over (partition by file_id, line) as runs,
        count(*) filter (wins_high) over winning as high_winners,
        count(*) filter (wins_low) over winning as low_winners
    from placed
    where wins_high or wins_low
    window winning as (partition by file_id, line, pot, run)
)

select
    file_id,
    line,
    pot,
    run,
    if(low_winners > 0, 'high', 'whole') as half,
    seat,
    amount,
    runs,
    high_winners as winners,
    if(low_winners > 0, 0.5, 1) / high_winners as share
from counted
where wins_high
union all
select
    file_id,
    line,
    pot,
    run,
    'low' as half,
    seat,
    amount,
    runs,
    low_winners as winners,
    0.5 / low_winners as share
from counted
where wins_low;

-- One row per winner of a history: what the pots give them.
create or replace temp table due as
select
    file_id,
    line,
    seat,
    sum(greatest(winners - 1, 1)) as odd_chips,  -- at most, as one winner may get them all
    sum(amount * share / runs)::decimal(18, 4) as amount,
    sum(share) filter (pot = 1) / any_value(runs) as share
from winners
group by file_id, line, seat;
