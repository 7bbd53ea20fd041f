create or replace view main.settlements as
-- The losers' debts are laid end to end, the largest first, and so are the winners' claims.
-- Wherever a debt lies beside a claim, the one player pays the other.
with stretches as materialized (
    select
        game,
        player,
        chips > 0 as has_won,
        sum(abs(chips)) over (partition by game, chips > 0 order by abs(chips) desc, player asc)
            as ends_at,
        ends_at - abs(chips) as starts_at
    from _pipeline.balances
    where chips != 0
)

select
    'PokerNow' as site,
    nights.session,
    debts.player as payer,
    claims.player as payee,
    (
        (least(debts.ends_at, claims.ends_at) - greatest(debts.starts_at, claims.starts_at))
        * nights.chip
    )::decimal(18, 4) as amount
from stretches as debts
inner join stretches as claims using (game)
inner join _pipeline.nights as nights using (game)
where
    claims.has_won and not debts.has_won
    and debts.starts_at < claims.ends_at and claims.starts_at < debts.ends_at;

comment on view main.settlements is
'One row per payment that settles a PokerNow cash game. Five players need four at most.';
comment on column main.settlements.session is 'The time of the game''s first hand, as in sessions.';
comment on column main.settlements.payer is 'Who pays.';
comment on column main.settlements.payee is 'Who is paid.';
comment on column main.settlements.amount is 'How much: the chips, times what a chip is worth.';
