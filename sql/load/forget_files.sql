-- Remove what is known of the files in `batch`, apart from their hands.
delete from _pipeline.files
where file_id in (select batch.file_id from batch);
delete from _pipeline.rejects
where file_id in (select batch.file_id from batch);
