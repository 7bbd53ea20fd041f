insert into _pipeline.seats by name select * from new_seats;
