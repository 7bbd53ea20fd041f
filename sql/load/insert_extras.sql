insert into _pipeline.extras by name select * from batch;
