-- One row per PokerNow log that is taken for a tournament by its blinds alone.
select distinct histories.source
from _pipeline.game_kinds as kinds
inner join _pipeline.games using (game)
inner join _pipeline.counted_histories as histories using (history)
where kinds.is_guessed
order by histories.source;
