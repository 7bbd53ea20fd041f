-- Remove what is known of the files in `gone`, apart from their hands.
delete from _pipeline.files
where file_id in (select gone.file_id from gone);
delete from _pipeline.rejects
where file_id in (select gone.file_id from gone);
