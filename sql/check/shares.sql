-- One row per hand of `hands`, in order. A lone hand has a share of -1.
select coalesce(_pipeline.split_share(0, 0, line, strength, low_strength, players), -1) as share
from hands
order by line, seat;
