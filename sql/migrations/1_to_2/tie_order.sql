select
    games.file_id,
    games.rules_id,
    bids.line,
    rank() over (
        partition by strengths.strength, games.file_id, games.rules_id order by bids.line
    ) - 1 as earlier
from $games as games
inner join $strengths as strengths
    on games.file_id = strengths.file_id and games.rules_id = strengths.rules_id
inner join $bids as bids
    on strengths.file_id = bids.file_id and strengths.cards = bids.cards
where games.ties = 'file-order'
qualify earlier > 0
