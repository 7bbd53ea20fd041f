-- One row per pot. Each cap among the contenders closes one, which only they and those with more
-- at stake may win. Dead money, such as antes, is in the main pot.
create or replace temp table side_pots as
with caps as (
    select distinct
        file_id,
        line,
        cap
    from contenders
),

layers as (
    select
        *,
        row_number() over by_cap as pot,
        lag(cap, 1, 0) over by_cap as lower_end,
        if(lead(cap) over by_cap is null, 1e13::decimal(18, 4), cap) as upper_end
    from caps
    window by_cap as (partition by file_id, line order by cap)
),

staked as (
    select
        layers.file_id,
        layers.line,
        layers.pot,
        layers.cap,
        sum(greatest(least(new_players.stake, layers.upper_end) - layers.lower_end, 0)) as stakes,
        sum(new_players.stake) as all_stakes
    from layers
    inner join new_players using (file_id, line)
    group by layers.file_id, layers.line, layers.pot, layers.cap
)

select
    staked.file_id,
    staked.line,
    staked.pot,
    staked.cap,
    (staked.stakes + if(staked.pot = 1, new_histories.pot - staked.all_stakes, 0))::double as amount
from staked
inner join new_histories using (file_id, line)
where amount > 0 or staked.pot = 1;
