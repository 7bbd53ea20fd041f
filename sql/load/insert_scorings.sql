insert into _pipeline.scorings by name select * from new_scorings;
