create view main.hands as
select
    files.source,
    bids.line,
    null::bigint as seat,
    null::varchar as player,
    _pipeline.show_cards(bids.cards) as cards,
    null::varchar as board,
    bids.bid,
    bids.extra
from _pipeline.bids as bids
inner join _pipeline.files as files on bids.file_id = files.file_id
union all
select
    files.source,
    seats.line,
    seats.seat::bigint as seat,
    _pipeline.player_name(seats.player, seats.seat) as player,
    _pipeline.show_cards(seats.cards) as cards,
    _pipeline.show_cards(seats.board) as board,
    null::bigint as bid,
    seats.extra
from _pipeline.seats as seats
inner join _pipeline.files as files on seats.file_id = files.file_id
-- A seat is stored once for each rule set; any one of them will do.
inner join (
    select
        file_id,
        min(rules_id) as rules_id
    from _pipeline.games
    group by file_id
) as one_game on seats.file_id = one_game.file_id and seats.rules_id = one_game.rules_id;

comment on view main.hands is 'One row per hand.';
comment on column main.hands.source is
'The file: its path with forward slashes, relative to the database''s folder when below it.';
comment on column main.hands.line is
'The line that an editor shows, or the Parquet row. It identifies a deal.';
comment on column main.hands.seat is 'The hand''s position in its deal, from 1; null with a bid.';
comment on column main.hands.player is
'The file''s label, else Player 1, Player 2 and so on; null with a bid.';
comment on column main.hands.cards is 'The cards, spelt canonically and in the order dealt.';
comment on column main.hands.board is 'The shared cards, in games that have them.';
comment on column main.hands.bid is 'The bid, in games that have them.';
comment on column main.hands.extra is 'A JSON object of a table''s other columns, as text.';
