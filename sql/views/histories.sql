create or replace view main.histories as
select
    source,
    line,
    site,
    hand_id,
    played_at,
    rules,
    table_name,
    tournament,
    currency,
    big_blind,
    players::bigint as players,
    _pipeline.show_cards(board) as board,
    pot,
    rake,
    verdict
from _pipeline.counted_histories;

comment on view main.histories is 'One row per hand history that was loaded. Repeats count once.';
comment on column main.histories.source is 'The file.';
comment on column main.histories.line is 'The line on which the history starts.';
comment on column main.histories.site is
'PokerStars, GGPoker, PokerNow and so on. In PHH, the venue, or null if it names none.';
comment on column main.histories.hand_id is
'The site''s id for the hand, which pipeline show takes.';
comment on column main.histories.played_at is
'When it started: in UTC if the zone is known, else as written.';
comment on column main.histories.rules is 'The rule set of the game that was played.';
comment on column main.histories.table_name is 'The name of the table.';
comment on column main.histories.tournament is 'The tournament''s number, or PHH''s event.';
comment on column main.histories.currency is
'A code such as USD; chips for tournaments, play money and PokerNow.';
comment on column main.histories.big_blind is 'The stake''s big blind; null in a game without one.';
comment on column main.histories.players is 'The number of players dealt in.';
comment on column main.histories.board is 'The board, or the first of several.';
comment on column main.histories.pot is 'All that was played for, before the rake.';
comment on column main.histories.rake is
'Every fee that was taken from the pot; null if a PHH history gives no result.';
comment on column main.histories.verdict is
'Whether the payout fits the cards: agrees, differs or unchecked.';
