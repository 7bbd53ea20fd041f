-- The deals in which both players have the same category, so that the cards decide.
select source, rules, category, count(*) as deals
from showdowns as one
inner join showdowns as two using (source, rules, line, category)
where one.seat = 1 and two.seat = 2
group by all order by source asc, rules asc, deals desc, category asc;
