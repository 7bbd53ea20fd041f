create or replace view main.player_hands as
with players as (
    select * replace (_pipeline.show_cards(cards) as cards) from _pipeline.pooled_players
)

select
    histories.source,
    players.line,
    players.player,
    players.position,
    players.hero,
    players.stack,
    players.cards,
    _pipeline.starting_hand(players.cards) as starting_hand,
    outcomes.vpip is true as vpip,
    outcomes.pfr is true as pfr,
    players.paid,
    players.won,
    (players.won - players.paid)::decimal(18, 4) as net,
    coalesce(players.expected_net, players.won - players.paid)::decimal(18, 4) as expected_net
from players
inner join _pipeline.counted_histories as histories on players.history = histories.history
inner join _pipeline.outcomes as outcomes
    on players.player_key = _pipeline.player_key(outcomes.history, outcomes.seat);

comment on view main.player_hands is 'One row per player dealt in to a hand history.';
comment on column main.player_hands.stack is 'The chips that the player started with.';
comment on column main.player_hands.cards is
'The player''s cards, after any draws; null if unknown.';
comment on column main.player_hands.vpip is
'Whether the player put chips in by choice on the first street.';
comment on column main.player_hands.pfr is 'Whether the player bet or raised on the first street.';
comment on column main.player_hands.paid is
'The chips put in, less any uncalled bet that was returned.';
comment on column main.player_hands.won is
'What the history pays, with cash-outs and 7-2 bounties; if it does not say, what pots gives.';
comment on column main.player_hands.net is 'won less paid.';
comment on column main.player_hands.expected_net is
'net, but after an all-in, its mean over the boards that could have come.';
