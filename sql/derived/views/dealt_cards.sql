-- How often each card came at each position, in each sample that should be a fair one. Private.
-- A sample is a file of suited deals, or one site's hero in the games whose cards come all at once.
create or replace view _pipeline.dealt_cards as
with decks as (
    select
        rules_id,
        length(coalesce(definition::json ->> 'ranks', '$RANKS'))
        * length(coalesce(definition::json ->> 'suits', 'CDHS')) as naturals,
        coalesce((definition::json ->> 'jokers')::integer, 0) as jokers
    from _pipeline.rule_sets
),

files as (
    select
        scored.file_id,
        scored.source,
        min(decks.naturals + decks.jokers) as deck
    from _pipeline.scored as scored
    inner join decks on scored.rules_id = decks.rules_id
    inner join _pipeline.files as loaded on scored.file_id = loaded.file_id
    where
        scored.histories = 0
        and loaded.settings not like '%"allow_shared_cards": true%'
    group by scored.file_id, scored.source
    having min(decks.naturals) > 0 and min(decks.jokers) <= 1
),

-- `size` is the number of cards in the whole deal. The board is counted with the first seat.
hands as (
    select
        files.source,
        null::varchar as site,
        files.deck,
        _pipeline.seat(seats.seat_key) as seat,
        seats.cards,
        case when seat = 1 then seats.board end as board,
        _pipeline.players(seats.seat_key) * _pipeline.card_count(seats.cards)
        + _pipeline.card_count(coalesce(seats.board, 0)) as size
    from _pipeline.seats as seats
    inner join files on seats.file_id = files.file_id
    union all
    select
        null as source,
        histories.site,
        52 as deck,
        1 as seat,
        players.cards,
        null as board,
        _pipeline.card_count(players.cards) as size
    from _pipeline.pooled_players as players
    inner join _pipeline.counted_histories as histories using (history)
    where
        players.hero
        and players.cards > 0
        and (histories.rules = 'holdem' or histories.rules like 'omaha%')
),

cards as (
    select
        hands.source,
        hands.site,
        hands.deck,
        hands.size,
        hands.seat * 16 + places.place as position,
        case
            when places.place < 8 then (hands.cards >> (8 * places.place)) & 255
            else (hands.board >> (8 * (places.place - 8))) & 255
        end as card,
        -- Of the first two cards: -1, 0 or 1. A file that sorts its hands has only one sign.
        sign((hands.cards & 15) - ((hands.cards >> 8) & 15)) as step
    from hands
    cross join
        (values (0), (1), (2), (3), (4), (5), (6), (8), (9), (10), (11), (12)) as places (place)
)

select
    source,
    site,
    deck,
    position,
    card,
    count(*)::double as times,
    sum((deck - size) / (deck * (deck - 1))) as variance,
    min(step) as least_step,
    max(step) as most_step
from cards
where card > 0
group by source, site, deck, position, card;
