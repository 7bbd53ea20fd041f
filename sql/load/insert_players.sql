insert into _pipeline.players by name select * from new_players;
