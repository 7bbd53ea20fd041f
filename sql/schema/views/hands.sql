create view main.hands as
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
    played.source,
    seated.line,
    seated.seat::bigint as seat,
    _pipeline.player_name(players.player, seated.seat) as player,
    _pipeline.show_cards(seated.cards) as cards,
    _pipeline.show_cards(seated.board) as board,
    null::bigint as bid,
    extras.extra
from _pipeline.seated as seated
inner join _pipeline.played as played on seated.game_id = played.game_id
left join _pipeline.players as players
    on played.file_id = players.file_id and seated.player_id = players.player_id
left join _pipeline.extras as extras
    on played.file_id = extras.file_id and seated.line = extras.line and seated.seat = extras.seat
-- A seat is stored once for each rule set; any one of them will do.
where
    played.game_id in (
        select min(games.game_id) from _pipeline.games as games
        group by games.file_id
    );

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
