-- One row per player dealt in: their flags, how far they went, and what depends on the others.
with decided as not materialized (
    select
        *,
        _pipeline.player_key(history, seat) as player_key,
        action in ($BET, $RAISE) as raised,
        action = $FOLD as folded,
        street = $FLOP as on_flop,
        street <= $RIVER as has_board,
        raises = 0 and seat = aggressor as may_continue
    from _pipeline.decisions
    where $in_batch
),

preflop as (
    select
        player_key,
        bool_or(folded) as folded_early,
        arg_min(depth, step) as first_depth,
        bool_or(raised or action = $CALL) as vpip,
        bool_or(raised) as pfr,
        _pipeline.at_first(step, is_first and raises = 0 and to_call > 0, action = $CALL) as limp,
        _pipeline.at_first(step, is_first and raises = 0 and callers = 0, raised) as open_raise,
        _pipeline.at_first(step, is_first and raises = 1 and callers = 0, folded) as fold_to_raise,
        _pipeline.at_first(step, raises = 1 and can_raise, raised) as three_bet,
        _pipeline.at_first(step, raises = 2 and can_raise, raised) as four_bet,
        _pipeline.at_first(step, raises = 1 and can_raise and callers > 0, raised) as squeeze,
        if(bool_or(raises = 0 and raised), _pipeline.at_first(step, raises = 2, folded), null)
            as fold_to_three_bet
    from decided
    where street = $PREFLOP
    group by player_key
),

postflop as (
    select
        player_key,
        bool_or(folded) as folded_late,
        arg_min(depth, step) as first_late_depth,
        _pipeline.at_first(step, on_flop and may_continue, raised) as cbet,
        case
            when cbet and not bool_or(on_flop and raises > 1)
                then _pipeline.at_first(step, street = $TURN and may_continue, raised)
        end as cbet_turn,
        case
            when cbet_turn and not bool_or(street = $TURN and raises > 1)
                then _pipeline.at_first(step, street = $RIVER and may_continue, raised)
        end as cbet_river,
        _pipeline.at_first(step, on_flop and raises = 1, folded) as fold_to_bet,
        _pipeline.at_first(step, on_flop and raises = 0 and aggressor_waits, raised) as donk,
        case
            when bool_or(on_flop and action = $CHECK)
                then _pipeline.at_first(step, on_flop and raises > 0 and can_raise, raised)
        end as check_raise,
        sum((has_board and raised)::integer)::smallint as bets,
        sum((has_board and action = $CALL)::integer)::smallint as calls
    from decided
    where street > $PREFLOP
    group by player_key
),

seated as not materialized (
    select
        *,
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key
    from _pipeline.player_hands
    where $in_batch
),

hands as not materialized (
    select
        _pipeline.history_key(file_id, line) as history,
        is_judged and verdict != 'differs' as has_true_pots,
        _pipeline.has_flop(rules) as has_flop,
        rake::double / greatest(pot - added, 0.0001) as rake_rate
    from _pipeline.histories
    where $in_batch
),

-- Rounded as a running sum, so that the parts add up to the rake.
raked as (
    select
        player_key,
        sum(paid) over (partition by history order by seat rows unbounded preceding) as paid_so_far,
        (paid_so_far * rake_rate)::decimal(18, 4)
        - ((paid_so_far - paid) * rake_rate)::decimal(18, 4) as part
    from seated
    inner join hands using (history)
    where paid != 0 and rake_rate != 0
),

flops as (
    select
        _pipeline.player_key(history, seat) as player_key,
        holding as flop_holding
    from _pipeline.holdings
    where $in_batch and street = $FLOP
),

pot_winners as (
    select distinct
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key
    from _pipeline.pots
    where $in_batch
),

players as (
    select
        file_id,
        history,
        seat,
        player_key,
        stack,
        won,
        player_key in (select pot_winners.player_key from pot_winners) as has_pot,
        preflop.* exclude (player_key),
        postflop.* exclude (player_key),
        folded_early is not true as stayed,
        stayed and folded_late is not true as is_left,
        position in ('SB', 'BB') as is_blind,
        if(position in ('CO', 'BTN', 'SB'), open_raise, null) as steal
    from seated
    left join preflop using (player_key)
    left join postflop using (player_key)
),

tables as (
    select
        history,
        count_if(stayed) > 1 as have_two_stayed,
        count_if(is_left) > 1 as are_two_left,
        bool_or(steal) as has_steal,
        bool_or(cbet) as has_cbet,
        -- These serve for a player who never has a decision.
        bool_and(stack is not null) as has_stacks,
        max(stack, 2)[2] as second_stack
    from players
    group by history
)

-- `plays` shows the columns from `rake_paid` on, in this order.
select
    file_id, history, seat, flop_holding, bets, calls,
    coalesce(
        first_depth, first_late_depth, if(has_stacks, least(stack, second_stack), null)::double
    ) as effective_stack,
    -- A player who cashes out is paid whoever wins, so the pots decide wherever they are known.
    won > 0 and (has_pot or not has_true_pots) as has_won,
    if(rake_rate is null, null, coalesce(part, 0))::decimal(18, 4) as rake_paid,
    vpip, pfr, limp, open_raise,
    if(has_flop, steal, null) as steal,
    if(has_flop and has_steal and is_blind, fold_to_raise, null) as fold_to_steal,
    three_bet, four_bet, squeeze, fold_to_three_bet, cbet, cbet_turn, cbet_river,
    if(has_cbet, fold_to_bet, null) as fold_to_cbet,
    donk, check_raise,
    if(has_flop, stayed and have_two_stayed, null) as saw_flop,
    is_left and are_two_left as showdown
from players
inner join tables using (history)
inner join hands using (history)
left join raked using (player_key)
left join flops using (player_key)
order by history, seat
