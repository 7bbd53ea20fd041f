-- `batch` is an Arrow stream from the reader.
insert into _pipeline.bids by name select * from batch;
