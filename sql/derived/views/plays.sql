-- The public view of this name, with four more columns for `stats` and `sessions`. Private.
create or replace view _pipeline.plays as
with heroes as (
    select player from _pipeline.pooled_players
    where hero
    group by player
),

flops as (
    select * from _pipeline.pooled_holdings
    where street = $FLOP
),

players as (
    select
        seated.* replace (_pipeline.show_cards(seated.cards) as cards),
        heroes.player is not null as has_heros_name,
        flops.holding as flop_holding
    from _pipeline.pooled_players as seated
    left join heroes on seated.player = heroes.player
    left join flops on seated.player_key = flops.player_key
),

histories as (
    select
        counted.*,
        hand_sessions.session
    from _pipeline.counted_histories as counted
    left join _pipeline.hand_sessions as hand_sessions using (history)
)

select
    histories.source,
    histories.line,
    histories.site,
    histories.hand_id,
    histories.played_at,
    histories.session,
    histories.kind,
    histories.tournament,
    histories.rules,
    histories.betting,
    histories.currency,
    histories.big_blind,
    histories.players::bigint as players,
    players.player,
    players.screen_name,
    players.site_id as player_id,
    _pipeline.is_anonymous(histories.site, players.screen_name, players.hero) as anonymous,
    players.hero,
    players.position,
    players.cards,
    _pipeline.starting_hand(players.cards) as starting_hand,
    _pipeline.show_cards(histories.board) as board,
    case when outcomes.saw_flop then coalesce(outcomes.flop_holding, players.flop_holding) end
        as flop_holding,
    outcomes.effective_stack / histories.big_blind::double as effective_bb,
    (players.won - players.paid)::decimal(18, 4) as net,
    (players.won - players.paid)::double / histories.big_blind::double as net_bb,
    coalesce(players.expected_net, players.won - players.paid)::decimal(18, 4) as expected_net,
    -- These are `rake_paid` and the flags.
    outcomes.* exclude (  -- noqa: disable=RF02
        file_id, history, seat, flop_holding, bets, calls, effective_stack, has_won
    ),  -- noqa: enable=RF02
    case when outcomes.saw_flop then outcomes.showdown end as went_to_showdown,
    case when outcomes.saw_flop then outcomes.has_won end as won_after_flop,
    case when outcomes.showdown then outcomes.has_won end as won_at_showdown,
    outcomes.bets,
    outcomes.calls,
    players.has_heros_name,
    histories.chip
from _pipeline.outcomes as outcomes
inner join histories on outcomes.history = histories.history
inner join players on _pipeline.player_key(outcomes.history, outcomes.seat) = players.player_key;
