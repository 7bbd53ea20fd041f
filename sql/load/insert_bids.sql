insert into _pipeline.bids by name select * from new_bids;
