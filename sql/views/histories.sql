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
comment on column main.histories.site is
'PokerStars, GGPoker, PokerNow and so on. In PHH, the venue, or null if it names none.';
comment on column main.histories.rules is 'The rule set of the game that was played.';
comment on column main.histories.table_name is 'The name of the table.';
comment on column main.histories.tournament is 'The tournament''s number, or PHH''s event.';
comment on column main.histories.board is 'The board, or the first of several.';
comment on column main.histories.pot is 'All that was played for, before the rake.';
comment on column main.histories.rake is
'Every fee that was taken from the pot; null if a PHH history gives no result.';
comment on column main.histories.verdict is
'Whether the payout fits the cards: agrees, differs or unchecked.';
