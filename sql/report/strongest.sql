-- For each rule set, the first hand of each of the $most greatest strengths.
with scored as (
    select
        rules_id,
        strength,
        file_id,
        line,
        0 as seat,
        cards,
        0 as board,
        255 as plays
    from ranked_bids
    union all
    select
        games.rules_id,
        seated.strength,
        games.file_id,
        seated.line,
        seated.seat,
        seated.cards,
        seated.board,
        seated.plays
    from _pipeline.seated as seated
    inner join _pipeline.games as games on seated.game_id = games.game_id
),

greatest_strengths as (
    select
        rules_id,
        strength,
        count(*) as hands
    from scored
    group by rules_id, strength
    qualify row_number() over (partition by rules_id order by strength desc) <= $most
)

select
    scored.rules_id,
    files.source,
    scored.line,
    greatest_strengths.hands,
    _pipeline.level(scored.strength) as level,
    _pipeline.show_best(scored.cards, scored.board, scored.plays) as cards
from scored
inner join
    greatest_strengths
    on
        scored.rules_id = greatest_strengths.rules_id
        and scored.strength = greatest_strengths.strength
inner join _pipeline.files as files on scored.file_id = files.file_id
qualify
    row_number()
        over (
            partition by scored.rules_id, scored.strength
            order by files.source, scored.line, scored.seat
        )
    = 1
order by scored.rules_id asc, scored.strength desc;
