-- One row per hand of `hands`, in order. A lone hand has a share of -1.
select
    coalesce(_pipeline.split_share(
        _pipeline.share(rank() over for_high, cume_dist() over for_high, players),
        _pipeline.share(rank() over for_low, cume_dist() over for_low, players),
        first_value(low_strength) over for_low > 0
    ), -1) as share
from hands
window
    for_high as (partition by line order by strength desc),
    for_low as (partition by line order by low_strength desc)
order by line, seat;
