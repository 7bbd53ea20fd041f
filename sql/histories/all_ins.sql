-- One row per history of the batch in which luck did the rest: the betting ended before the board
-- was whole, and every live hand is known.
select
    file_id, line, rules, all_in_board,
    pots::double[] as pots,
    list(seat order by seat) as seats,
    list(cards order by seat) as cards,
    list(last_pot order by seat) as last_pots
from contenders
where all_in_board is not null
group by all;
