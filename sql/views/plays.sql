create or replace view main.plays as
select * exclude (bets, calls, has_heros_name, chip) from _pipeline.plays;

comment on view main.plays is
'One row per player dealt in to a hand history, with their result and what they did.';
comment on column main.plays.session is 'The time of its session''s first hand.';
comment on column main.plays.tournament is 'The tournament''s number, or PHH''s event.';
comment on column main.plays.rules is 'The rule set of the game that was played.';
comment on column main.plays.player is 'The player''s name, after any aliases.';
comment on column main.plays.screen_name is 'The name that the file gives.';
comment on column main.plays.player_id is 'The site''s id for the player, if it has one.';
comment on column main.plays.anonymous is
'Whether the site hides who this opponent is, as GGPoker and some others do.';
comment on column main.plays.cards is 'The player''s cards, after any draws; null if unknown.';
comment on column main.plays.board is 'The whole board, or the first of several.';
comment on column main.plays.flop_holding is
'Their holding on the flop, as in decisions; null unless they saw it.';
comment on column main.plays.effective_bb is
'Their stack in big blinds, capped by the largest opponent still in when they first decide.';
comment on column main.plays.net is 'What they won less what they paid; chips in a tournament.';
comment on column main.plays.net_bb is 'net in big blinds.';
comment on column main.plays.expected_net is
'net, but after an all-in, its mean over the boards that could have come.';
comment on column main.plays.rake_paid is
'Their part of the rake, in proportion to what they paid into the pot.';
comment on column main.plays.vpip is
'Ever called or raised on the first street. Chance: any decision there.';
comment on column main.plays.pfr is 'Ever raised on the first street. Chance: any decision there.';
comment on column main.plays.limp is
'Called. Chance: first decision, with no raise and something to call.';
comment on column main.plays.open_raise is
'Raised. Chance: first decision, with no raise and no caller.';
comment on column main.plays.steal is 'Raised. Chance: as for open_raise, in CO, BTN or SB.';
comment on column main.plays.fold_to_steal is
'Folded. Chance: a blind''s first decision, facing a steal and no caller.';
comment on column main.plays.three_bet is
'Raised. Chance: facing one raise on the first street, and able to raise.';
comment on column main.plays.four_bet is
'Raised. Chance: facing two raises on the first street, and able to raise.';
comment on column main.plays.squeeze is
'Raised. Chance: as for three_bet, after someone has called the raise.';
comment on column main.plays.fold_to_three_bet is
'Folded. Chance: made the first raise, and faces the second.';
comment on column main.plays.cbet is
'Bet the flop. Chance: made the last raise before it, and no one has bet.';
comment on column main.plays.cbet_turn is
'Bet the turn. Chance: their c-bet on the flop was not raised, and no one has bet.';
comment on column main.plays.cbet_river is
'Bet the river. Chance: their c-bet on the turn was not raised, and no one has bet.';
comment on column main.plays.fold_to_cbet is
'Folded. Chance: on the flop, facing a c-bet and no raise.';
comment on column main.plays.donk is
'Bet the flop. Chance: no one has bet, and the last raiser is yet to act and not all in.';
comment on column main.plays.check_raise is
'Raised. Chance: checked the flop, faces a bet or raise, and is able to raise.';
comment on column main.plays.saw_flop is
'Was in when the flop came, all in or not. Chance: every hand of a game with a flop.';
comment on column main.plays.showdown is 'Was in at the end, with an opponent. Chance: every hand.';
comment on column main.plays.went_to_showdown is 'Reached the showdown. Chance: saw the flop.';
comment on column main.plays.won_after_flop is 'Won a pot, or part of one. Chance: saw the flop.';
comment on column main.plays.won_at_showdown is
'Won a pot, or part of one; a cash-out is no win. Chance: reached the showdown.';
