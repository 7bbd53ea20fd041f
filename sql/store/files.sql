-- One row per stored file.
select * from _pipeline.files;
