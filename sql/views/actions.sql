create or replace view main.actions as
select
    histories.source,
    actions.line,
    actions.step::bigint as step,
    string_split('$STREETS', ',')[actions.street + 1] as street,
    players.player,
    string_split('$ACTIONS', ',')[actions.action + 1] as action,
    actions.amount,
    actions.all_in
from _pipeline.actions as actions
inner join _pipeline.counted_histories as histories
    on _pipeline.history_key(actions.file_id, actions.line) = histories.history
inner join _pipeline.pooled_players as players
    on
        _pipeline.player_key(_pipeline.history_key(actions.file_id, actions.line), actions.seat)
        = players.player_key;

comment on view main.actions is 'One row per action in a hand history.';
comment on column main.actions.step is 'The order within the history, from 1.';
comment on column main.actions.street is
'preflop; then flop, turn and river, or fourth to seventh, or first draw to third draw.';
comment on column main.actions.player is 'Who acted.';
comment on column main.actions.action is
'ante, small blind, big blind, straddle, bring-in, fold, check, call, bet, raise, return or draw.';
comment on column main.actions.amount is
'The chips that it adds to the pot; negative for a return. A player''s amounts sum to paid.';
comment on column main.actions.all_in is 'Whether it left the player all in.';
