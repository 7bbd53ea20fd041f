-- One row per player of a counted history, of whom its copies know more than it does.
with places as (
    select
        file_id,
        line,
        counted_file_id,
        counted_line
    from _pipeline.repeats
    where counted_line is not null
)

select
    _pipeline.player_key(own.history, own.seat) as player_key,
    bool_or(own.hero or other.hero) as hero,
    -- The larger number has more cards, as where one export sees more of a stud hand.
    if(
        _pipeline.card_count(max(other.cards)) > _pipeline.card_count(own.cards),
        max(other.cards), own.cards
    ) as cards,
    arg_max(_pipeline.player_key(other.history, other.seat), other.cards)
    filter (own.cards = 0 and other.cards > 0) as cards_from
from places
inner join _pipeline.twin_players as other
    on places.file_id = other.file_id and places.line = other.line
inner join _pipeline.twin_players as own
    on
        places.counted_file_id = own.file_id
        and places.counted_line = own.line
        and other.turn = own.turn
        and other.stack is not distinct from own.stack
where other.hero > own.hero or _pipeline.card_count(other.cards) > _pipeline.card_count(own.cards)
group by own.history, own.seat, own.cards
