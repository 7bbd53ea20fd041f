insert into _pipeline.rejects by name select * from new_rejects;
