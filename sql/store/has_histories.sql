-- A row if any hand history is stored.
select distinct true as has_histories from _pipeline.histories;
