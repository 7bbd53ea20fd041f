select
    sum(winnings) as winnings,
    sum(bid) as bids,
    count(*) as hands
from _pipeline.ranked(0, 0, $ties);
