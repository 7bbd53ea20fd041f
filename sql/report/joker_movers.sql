-- The $most hands that gain most by the joker rule, and those that lose most.
with extremes as (
    select
        unnest(
            max_by(
                struct_pack(file_id, line, cards, bid, rank_before, rank_after, gain),
                (abs(gain), -file_id, -line),
                $most
            ),
            recursive := true
        ) as hand
    from joker_effect
    where gain != 0
    group by gain > 0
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
