insert into _pipeline.games by name select * from batch;
