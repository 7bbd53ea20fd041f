-- Remove the hands and results of the files in `batch`.
delete from _pipeline.bids
where file_id in (select batch.file_id from batch);
delete from _pipeline.strengths
where file_id in (select batch.file_id from batch);
delete from _pipeline.extras
where file_id in (select batch.file_id from batch);
delete from _pipeline.players
where file_id in (select batch.file_id from batch);
delete from _pipeline.seats
where
    game_id in (
        select games.game_id
        from _pipeline.games as games
        inner join batch on games.file_id = batch.file_id
    );
delete from _pipeline.standings
where
    game_id in (
        select games.game_id
        from _pipeline.games as games
        inner join batch on games.file_id = batch.file_id
    );
delete from _pipeline.games
where file_id in (select batch.file_id from batch);
