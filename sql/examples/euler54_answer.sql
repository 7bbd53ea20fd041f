-- The answer to Project Euler's problem 54: the deals that player 1 wins in each file.
select source, rules, count(*) filter (share = 1) as wins
from showdowns where player = 'Player 1'
group by all order by source, rules;
