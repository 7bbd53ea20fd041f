-- One row per rule set and category that came up.
with shares as (
    select
        games.rules_id,
        seated.strength,
        _pipeline.share(
            games.file_id, games.rules_id, seated.line, seated.strength, seated.players
        ) as share
    from _pipeline.seated as seated
    inner join _pipeline.games as games on seated.game_id = games.game_id
)

select
    rules_id,
    _pipeline.level(strength) as level,
    count(*) as hands,
    sum(rank::decimal(19, 0) * bid::decimal(19, 0)) as winnings,
    0 as contested,
    0 as wins
from ranked_bids
group by rules_id, level
union all
select
    rules_id,
    _pipeline.level(strength) as level,
    count(*) as hands,
    0 as winnings,
    count(share) as contested,
    count(*) filter (share = 1) as wins
from shares
group by rules_id, level;
