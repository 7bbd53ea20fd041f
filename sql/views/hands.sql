create or replace view main.hands as
select
    files.source,
    bids.line,
    null::bigint as seat,
    null::varchar as player,
    _pipeline.show_cards(bids.cards) as cards,
    null::varchar as board,
    bids.bid,
    extras.extra
from _pipeline.bids as bids
inner join _pipeline.files as files on bids.file_id = files.file_id
left join _pipeline.extras as extras on bids.file_id = extras.file_id and bids.line = extras.line
union all
select
    files.source,
    _pipeline.line(seats.seat_key) as line,
    _pipeline.seat(seats.seat_key) as seat,
    _pipeline.player_name(
        coalesce(renamed.player, players.player), _pipeline.seat(seats.seat_key)
    ) as player,
    _pipeline.show_cards(seats.cards) as cards,
    _pipeline.show_cards(seats.board) as board,
    null::bigint as bid,
    extras.extra
from _pipeline.seats as seats
inner join _pipeline.files as files on seats.file_id = files.file_id
left join _pipeline.spelt_players as players
    on seats.file_id = players.file_id and seats.player_id = players.player_id
left join _pipeline.renamed as renamed
    on
        seats.file_id = renamed.file_id
        and _pipeline.line(seats.seat_key) = renamed.line
        and players.player = renamed.screen_name
left join _pipeline.extras as extras
    on
        seats.file_id = extras.file_id
        and _pipeline.line(seats.seat_key) = extras.line
        and _pipeline.seat(seats.seat_key) = extras.seat;

comment on view main.hands is 'One row per hand, which is one player''s cards.';
comment on column main.hands.line is
'Its line number in the file, or its row in a table. With source, it identifies a deal.';
comment on column main.hands.seat is 'The hand''s position in its deal, from 1; null with a bid.';
comment on column main.hands.player is
'The name that the file gives, or else Player 1, Player 2 and so on; null with a bid.';
comment on column main.hands.cards is
'The cards in the order dealt, in one spelling whatever the file''s: 32T3K, 8C TS KC 9H 4S.';
comment on column main.hands.board is 'The shared cards, in games that have them.';
comment on column main.hands.bid is 'The bid, in games that have them.';
comment on column main.hands.extra is
'A JSON object of a table''s other columns, or null. Read one with extra ->> ''name''.';
