-- The ten things that you do most unlike the other players. The rates are in per cent.
select kind, street, position, facing, depth, action, chances,
    round(100 * rate) as you, round(100 * pool_rate) as the_others, round(z, 1) as z
from spots where chances >= 20
order by abs(z) desc nulls last, z desc limit 10;
