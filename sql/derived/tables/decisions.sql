-- One row per fold, check, call, bet or raise, with all as it stood before it. The replay has
-- settled what each action adds, so this takes only running sums and counts of the stored actions.
with actions as not materialized (
    select
        *,
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key,
        action between $FOLD and $RAISE as is_decision,
        action in ($BET, $RAISE) as is_raise,
        _pipeline.units(amount) as paid,
        if(action in ($ANTE, $RETURN) or is_dead, 0, paid) as bet
    from _pipeline.actions
    where $in_batch
),

own_steps as (
    select
        player_key,
        min(step) filter (action = $FOLD or all_in) as out_at,
        min(step) filter (action = $FOLD) as folded_at,
        max(step) filter (action = $DRAW) as last_draw,
        sum(paid) filter (action = $ANTE or is_dead) as dead
    from actions
    group by player_key
),

seated as (
    select
        *,
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key
    from _pipeline.player_hands
    where $in_batch
),

-- A player can bet until the step at which they fold or are all in, if there is one. `earlier` and
-- `later` are the last such step of those who act before and after them, from the flop on.
players as (
    select
        file_id, history, seat, player_key, player, last_draw, folded_at,
        _pipeline.units(stack) as starting_stack,
        starting_stack - coalesce(dead, 0) as live_stack,
        coalesce(dead, 0) as dead_money,
        position,
        coalesce(out_at, 1e9::integer) as bets_until,
        max(bets_until) over (turns rows between unbounded preceding and 1 preceding) as earlier,
        max(bets_until) over (turns rows between 1 following and unbounded following) as later
    from seated
    left join own_steps using (player_key)
    window turns as (partition by history order by _pipeline.acting_order(position), seat)
),

-- No one can play for more than the second largest stack of those who have not folded.
fold_order as (
    select
        history,
        row_number() over in_order - 1 as folds,
        least(starting_stack, coalesce(max(starting_stack) over those_after, 0)) as covered,
        least(live_stack, coalesce(max(live_stack) over those_after, 0)) as live_covered
    from players
    window
        in_order as (partition by history order by folded_at nulls last, seat),
        those_after as (in_order rows between 1 following and unbounded following)
    qualify bool_and(starting_stack is not null) over (partition by history)
),

depths as (
    select
        history,
        folds,
        max(covered) over still_in as second_stack,
        max(live_covered) over still_in as second_live_stack
    from fold_order
    window still_in as (partition by history order by folds desc)
),

hands as (
    select
        _pipeline.history_key(file_id, line) as history,
        players as dealt_in,
        _pipeline.units(big_blind) as big_blind
    from _pipeline.histories
    where $in_batch
),

-- The last to bet or raise on a street is the aggressor of the next.
aggressors as (
    select
        history as raised_in,
        street as raised_on,
        arg_max(seat, step) as aggressor,
        arg_max(player, step) as aggressors_name,
        arg_max(bets_until, step) as aggressor_bets_until
    from actions
    inner join players using (history, seat)
    where is_raise
    group by history, street
),

openers as (
    select
        history,
        arg_min(position, step) as opener
    from actions
    inner join players using (history, seat)
    where is_raise and street = $PREFLOP
    group by history
),

-- These windows include the action itself, so it is taken off again where it must not count.
summed as (
    select
        history, step, street, seat, action, is_decision, is_raise, paid, all_in,
        street = $PREFLOP and is_raise as raises_early,
        street = $PREFLOP and action = $CALL as calls_early,
        count(*) filter (raises_early) over in_hand - raises_early::integer as early_raises,
        count(*) filter (calls_early) over in_hand > calls_early::integer as has_early_call,
        sum(paid) over in_hand - paid as paid_in,
        count(*) filter (action = $FOLD) over in_hand - (action = $FOLD)::integer as folds,
        sum(paid) over (partition by player_key order by step) - paid as spent,
        sum(bet) over own_on_street as own_bets,
        count(*) filter (is_decision) over own_on_street = 1 as is_first
    from actions
    window
        in_hand as (partition by history order by step),
        own_on_street as (partition by player_key, street order by step)
),

faced as (
    select
        *,
        max(own_bets) over on_street as highest_bet,
        count(*) filter (is_raise) over on_street as raises,
        bool_or(is_decision and seat = aggressor) over on_street as has_aggressor_acted
    from summed
    left join aggressors on history = raised_in and _pipeline.street_before(street) = raised_on
    window on_street as (
        partition by history, street order by step rows between unbounded preceding and 1 preceding
    )
),

counted as (
    select
        *,
        count(*) filter (action = $CALL) over since_raise - (action = $CALL)::integer as callers
    from faced
    where is_decision
    window since_raise as (partition by history, street, raises order by step)
),

holdings as (
    select
        * exclude (file_id, history, seat, street),
        _pipeline.holding_key(history, seat, street) as holding_key
    from _pipeline.holdings
    where $in_batch
),

decided as (
    select
        *,
        starting_stack - spent as stack_left,
        coalesce(greatest(earlier, later) > step, false) as has_rival,
        -- A short big blind makes it no cheaper to come in, unless all the others are all in.
        if(street = $PREFLOP and highest_bet > 0 and has_rival, big_blind, 0) as least_bet,
        greatest(highest_bet, least_bet) - (own_bets - paid) as behind,
        if(action in ($CHECK, $CALL), paid, greatest(behind, 0)) as price
    from counted
    inner join hands using (history)
    inner join players using (history, seat)
    left join depths using (history, folds)
    left join openers using (history)
    left join holdings on _pipeline.holding_key(history, seat, street) = holding_key
)

-- Chips are stored as DOUBLE, which DuckDB packs into two thirds the room. The amount takes none:
-- it is `to_call`, or what lies between `raise_from` and `raise_to`.
select
    file_id, history, step, street, seat, action,
    _pipeline.chips(if(is_raise, own_bets, null)) as raise_to,
    _pipeline.chips(if(is_raise, own_bets - paid, 0)) as raise_from,
    _pipeline.chips(paid_in) as paid_in,
    _pipeline.chips(least(price, stack_left)) as to_call,
    _pipeline.chips(stack_left) as stack,
    _pipeline.chips(if(second_stack > starting_stack, starting_stack, second_stack)) as depth,
    is_raise and (all_in or spent + paid - dead_money >= second_live_stack) as shove,
    if(early_raises > 0 or has_early_call, least(early_raises, 3), null)::tinyint as pot_raises,
    if(early_raises > 0, opener, null) as opener,
    raises::smallint as raises,
    callers::tinyint as callers,
    (dealt_in - folds - 1)::tinyint as opponents,
    aggressor,
    aggressors_name,
    if(position is not null, coalesce(later < step, true), null) as in_position,
    coalesce(last_draw > step, false) as draws_later,
    is_first,
    coalesce(stack_left > price, true) and has_rival as can_raise,
    aggressor != seat and aggressor_bets_until > step and has_aggressor_acted is not true
        as aggressor_waits,
    category, holding, flush_draw, straight_draw
from decided
order by history, step
