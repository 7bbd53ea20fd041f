-- The id of the file $source.
select file_id from _pipeline.files
where source = $source;
