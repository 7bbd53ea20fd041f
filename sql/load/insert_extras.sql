insert into _pipeline.extras by name select * from new_extras;
