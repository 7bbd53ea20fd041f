-- One row per distinct hand of each new file with bids: the UDF need see no hand twice.
create temp table distinct_hands as
select distinct
    file_id,
    cards
from _pipeline.bids
where file_id >= $first_new;
