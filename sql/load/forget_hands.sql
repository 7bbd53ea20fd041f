-- Remove the hands and results of the files in `batch`.
delete from _pipeline.bids where file_id in (select batch.file_id from batch);
delete from _pipeline.strengths where file_id in (select batch.file_id from batch);
delete from _pipeline.seats where file_id in (select batch.file_id from batch);
delete from _pipeline.standings where file_id in (select batch.file_id from batch);
delete from _pipeline.games where file_id in (select batch.file_id from batch);
