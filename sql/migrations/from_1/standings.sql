select
    games.file_id,
    games.rules_id,
    standings.player,
    standings.deals,
    standings.wins,
    standings.splits
from _pipeline.old_standings as standings
inner join _pipeline.old_games as games on standings.game_id = games.game_id
