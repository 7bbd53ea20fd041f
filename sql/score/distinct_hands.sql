-- One row per distinct hand of each new file with bids: the UDF need see no hand twice.
create temp table distinct_hands as
select
    file_id,
    cards,
    count(*) as hands,
    sum(bid) as bids
from _pipeline.bids
where file_id >= $first_new
group by file_id, cards;
