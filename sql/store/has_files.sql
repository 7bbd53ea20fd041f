-- A row if any file is stored.
select distinct true as has_files from _pipeline.files;
