select coalesce(max(game_id), 0) as game_id from _pipeline.games;
