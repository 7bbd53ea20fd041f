create or replace view main.pots as
select
    histories.source,
    pots.line,
    pots.pot::bigint as pot,
    pots.run::bigint as run,
    pots.half,
    players.player,
    pots.amount
from _pipeline.pots as pots
inner join _pipeline.counted_histories as histories
    on _pipeline.history_key(pots.file_id, pots.line) = histories.history
inner join _pipeline.pooled_players as players
    on
        _pipeline.player_key(_pipeline.history_key(pots.file_id, pots.line), pots.seat)
        = players.player_key;

comment on view main.pots is
'One row for each winner of each pot, going by the cards. Each board and half counts apart.';
comment on column main.pots.pot is '1 for the main pot, then the side pots.';
comment on column main.pots.run is
'1, or 2 for the second board of a hand that is run twice, and so on.';
comment on column main.pots.half is 'whole, or high or low where a hi-lo pot is split.';
comment on column main.pots.player is 'A winner.';
comment on column main.pots.amount is 'That winner''s part, before the rake.';
