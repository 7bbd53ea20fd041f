-- The total winnings of one file under one rule set. Its window needs no partitions, so it
-- sorts a large file two or three times as fast as total_the_rest.sql would.
update _pipeline.games
set
    winnings
    = (select sum(ranked.winnings) from _pipeline.ranked($file_id, $rules_id, $ties) as ranked)
where game_id = $game_id;
