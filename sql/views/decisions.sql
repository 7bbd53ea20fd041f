create or replace view main.decisions as
select
    histories.source,
    histories.line,
    decisions.step::bigint as step,
    string_split('$STREETS', ',')[decisions.street + 1] as street,
    histories.rules,
    histories.big_blind,
    players.player,
    players.hero,
    players.position,
    string_split('$ACTIONS', ',')[decisions.action + 1] as action,
    case
        when decisions.action = $CALL then decisions.to_call
        else coalesce(decisions.raise_to - decisions.raise_from, 0)
    end::decimal(18, 4) as amount,
    decisions.raise_to::decimal(18, 4) as raise_to,
    (decisions.paid_in::decimal(18, 4) + histories.added)::decimal(18, 4) as pot,
    decisions.to_call::decimal(18, 4) as to_call,
    decisions.stack::decimal(18, 4) as stack,
    decisions.raises::bigint as raises,
    decisions.callers::bigint as callers,
    decisions.opponents::bigint as opponents,
    coalesce(renamed.player, decisions.aggressors_name) as aggressor,
    decisions.in_position,
    _pipeline.show_cards(
        _pipeline.cards_by(histories.rules, players.cards, decisions.street, decisions.draws_later)
    ) as cards,
    _pipeline.show_cards(_pipeline.board_by(histories.board, decisions.street)) as board,
    coalesce(decisions.category, pooled.category) as category,
    coalesce(decisions.holding, pooled.holding) as holding,
    coalesce(decisions.flush_draw, pooled.flush_draw) as flush_draw,
    coalesce(decisions.straight_draw, pooled.straight_draw) as straight_draw,
    _pipeline.facing(decisions.street, decisions.raises, decisions.callers) as facing,
    ['limped', 'raised', '3-bet', '4-bet'][decisions.pot_raises + 1] as pot_type,
    decisions.opener,
    decisions.depth / histories.big_blind::double as depth_bb,
    decisions.shove
from _pipeline.decisions as decisions
inner join _pipeline.counted_histories as histories on decisions.history = histories.history
inner join _pipeline.pooled_players as players
    on _pipeline.player_key(decisions.history, decisions.seat) = players.player_key
left join _pipeline.pooled_holdings as pooled
    on players.player_key = pooled.player_key and decisions.street = pooled.street
left join _pipeline.renamed as renamed
    on
        _pipeline.player_key(decisions.history, decisions.aggressor)
        = _pipeline.player_key(renamed.history, renamed.seat);

comment on view main.decisions is
'One row per fold, check, call, bet or raise, with the pot and the stacks just before it.';
comment on column main.decisions.step is 'The order within the history, as in actions.';
comment on column main.decisions.street is 'preflop, flop, turn, river and so on, as in actions.';
comment on column main.decisions.rules is 'The rule set of the game that was played.';
comment on column main.decisions.action is 'fold, check, call, bet or raise.';
comment on column main.decisions.amount is 'The chips that it adds to the pot.';
comment on column main.decisions.raise_to is
'Their total on this street after a bet or raise; else null.';
comment on column main.decisions.pot is 'The pot, with this street''s bets.';
comment on column main.decisions.to_call is 'What a call costs, at most the stack.';
comment on column main.decisions.stack is 'The chips that the player has left.';
comment on column main.decisions.raises is
'Bets and raises so far on this street; blinds and straddles do not count.';
comment on column main.decisions.callers is 'Calls since the last bet or raise.';
comment on column main.decisions.opponents is 'How many opponents have not folded.';
comment on column main.decisions.aggressor is
'Who made the last bet or raise of the street before.';
comment on column main.decisions.in_position is
'Whether they act last after the flop, all-in players aside; null with no position.';
comment on column main.decisions.cards is
'The cards that they then held; null if unknown, as they are before a draw.';
comment on column main.decisions.board is 'The board so far.';
comment on column main.decisions.category is
'The rule set''s category of their hand, from the flop on.';
comment on column main.decisions.holding is
'In hold''em and short deck, what their own cards make: top pair, set, overpair and so on.';
comment on column main.decisions.flush_draw is
'Whether they have exactly four of a suit before the river, at least one of them in the hole.';
comment on column main.decisions.straight_draw is
'gutshot if one rank would make a straight, open-ended if more would; else null.';
comment on column main.decisions.pot_type is
'The first street''s betting so far: limped, raised, 3-bet or 4-bet (or more); else null.';
comment on column main.decisions.opener is 'The position of the first to raise, if anyone has.';
comment on column main.decisions.depth_bb is
'Their starting stack in big blinds, capped by that of the largest opponent still in.';
comment on column main.decisions.shove is
'Whether it is a bet or raise that puts them all in, or all of their opponents.';
