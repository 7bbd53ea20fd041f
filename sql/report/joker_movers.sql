-- The $most hands that gain most by the joker rule, and those that lose most.
with extremes as (
    (
        select * from joker_effect
        where gain > 0
        order by gain desc, file_id asc, line asc limit $most
    )
    union all
    (
        select * from joker_effect
        where gain < 0
        order by gain asc, file_id asc, line asc limit $most
    )
)

select
    files.source,
    extremes.line,
    _pipeline.show_cards(extremes.cards) as cards,
    extremes.bid,
    extremes.rank_before,
    extremes.rank_after,
    extremes.gain
from extremes
inner join _pipeline.files as files on extremes.file_id = files.file_id
order by abs(extremes.gain) desc, files.source asc, extremes.line asc;
