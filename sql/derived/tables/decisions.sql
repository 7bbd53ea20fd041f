-- One row per fold, check, call, bet or raise, with all as it stood before it.
-- A round is one street of one history. It is short, so joining each move to the others is quicker
-- than windows are. A set of players is a mask with a bit for each, in their order after the flop.
with players as (
    select
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key,
        1::bigint << least(coalesce(_pipeline.acting_order(position), seat), 61) as own,
        position is not null as has_position,
        _pipeline.units(stack) as stack,
        player
    from _pipeline.player_hands
    where $in_batch
),

actions as not materialized (
    select
        * exclude (amount),
        _pipeline.history_key(file_id, line) as history,
        _pipeline.player_key(history, seat) as player_key,
        _pipeline.units(amount) as paid,
        if(action in ($ANTE, $RETURN) or is_dead, 0, paid) as bet
    from _pipeline.actions
    where $in_batch
),

own_sums as (
    select
        this.history,
        this.step,
        sum(if(other.step < this.step, other.paid, 0))::bigint as spent,
        sum(if(other.step < this.step and other.street = this.street, other.bet, 0))::bigint
            as bet_before,
        bool_or(other.step > this.step) as draws_later
    from actions as this
    inner join actions as other using (player_key)
    where
        this.action not in ($ANTE, $RETURN) and (other.paid != 0 or other.action = $DRAW)
        and (other.step < this.step or other.action = $DRAW)
    group by this.history, this.step
),

moves as (
    select
        file_id,
        actions.history,
        actions.step,
        street,
        seat,
        action,
        paid,
        own,
        has_position,
        actions.history * 16 + street as round,
        action in ($BET, $RAISE) as is_raise,
        if(is_raise, player, null) as raiser,
        if(action = $FOLD or all_in, own, 0) as ends,
        stack - coalesce(spent, 0) as stack,
        coalesce(bet_before, 0) + bet as total,
        coalesce(draws_later, false) as draws_later
    from actions
    inner join players using (player_key)
    left join own_sums on actions.history = own_sums.history and actions.step = own_sums.step
),

rounds as (
    select
        history,
        street,
        sum(paid) as paid,
        bit_or(ends) as ends,
        count_if(action = $FOLD) as folds,
        arg_max({ 'seat': seat, 'name': raiser, 'own': own }, if(is_raise, step, null)) as raiser
    from moves
    group by history, street
),

tables as (
    select
        history,
        count(*) as dealt_in,
        bit_or(own) as everyone
    from players
    group by history
),

blinds as (
    select
        _pipeline.history_key(file_id, line) as history,
        _pipeline.units(big_blind) as big_blind
    from _pipeline.histories
    where $in_batch
),

starts as (
    select
        this.history * 16 + this.street as round,
        coalesce(sum(past.paid), 0)::bigint as paid_at_start,
        (any_value(dealt_in) - coalesce(sum(past.folds), 0))::tinyint as live_at_start,
        any_value(everyone) & ~coalesce(bit_or(past.ends), 0) as with_chips_at_start,
        any_value(if(this.street = $PREFLOP, big_blind, null)) as least_bet,
        any_value(past.raiser) filter (past.street = _pipeline.street_before(this.street))
            as last_raiser
    from rounds as this
    inner join tables using (history)
    inner join blinds using (history)
    left join rounds as past on this.history = past.history and this.street > past.street
    group by round
),

so_far as (
    select
        this.history,
        this.step,
        sum(past.paid)::bigint as paid_since,
        count(if(past.action = $FOLD, 1, null)) as folds,
        count(if(past.is_raise, 1, null)) as raises,
        bit_or(past.ends) as done,
        bit_or(if(past.action <= $RAISE, past.own, 0)) as acted,
        max(past.total) as high,
        -- A bit for each call, by how many steps ago it was. Those since the last raise count.
        bit_count(
            bit_or(if(past.action = $CALL, 1::bigint << least(this.step - past.step, 62), 0))
            & ((1::bigint << least(min(if(past.is_raise, this.step - past.step, null)), 62)) - 1)
        ) as callers
    from moves as this
    inner join moves as past using (round)
    where this.action <= $RAISE and past.step < this.step
    group by this.history, this.step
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
        with_chips_at_start & ~coalesce(done, 0) & ~own as with_chips,
        -- A short big blind makes it no cheaper to come in, unless all the others are all in.
        if(high > 0 and with_chips != 0, greatest(high, least_bet), high) as to_match,
        if(action in ($CHECK, $CALL), paid, greatest(to_match - total + paid, 0)) as price
    from moves
    inner join starts using (round)
    left join so_far using (history, step)
    left join holdings on _pipeline.holding_key(history, seat, street) = holding_key
    where action <= $RAISE
)

-- Chips are added up exactly, and stored as DOUBLE, which DuckDB packs into two thirds the room.
-- The amount takes none: it is `to_call`, or what lies between `raise_from` and `raise_to`.
select
    file_id,
    history,
    step,
    street,
    seat,
    action,
    _pipeline.chips(if(is_raise, total, null)) as raise_to,
    _pipeline.chips(if(is_raise, total - paid, 0)) as raise_from,
    _pipeline.chips(paid_at_start + coalesce(paid_since, 0)) as paid_in,
    _pipeline.chips(least(price, stack)) as to_call,
    _pipeline.chips(stack) as stack,
    coalesce(raises, 0)::smallint as raises,
    coalesce(callers, 0)::tinyint as callers,
    (live_at_start - coalesce(folds, 0) - 1)::tinyint as opponents,
    last_raiser['seat'] as aggressor,
    last_raiser['name'] as aggressors_name,
    if(has_position, with_chips < own, null) as in_position,
    draws_later,
    coalesce(acted, 0) & own = 0 as is_first,
    coalesce(stack > price, true) and with_chips != 0 as can_raise,
    last_raiser['own'] & with_chips & ~coalesce(acted, 0) != 0 as aggressor_waits,
    category,
    holding,
    flush_draw,
    straight_draw
from decided
