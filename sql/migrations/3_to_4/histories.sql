-- Format 3 stored its guess that a PokerNow game was a tournament. `game_kinds` now makes that.
with guessed as (
    select file_id from $files
    where contains(notices::varchar, 'taken for a tournament')
)

select * replace (if(file_id in (from guessed), null, tournament) as tournament) from $histories
