insert into _pipeline.files by name select * from new_files;
