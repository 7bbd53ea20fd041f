-- One row per PokerNow cash game that can be settled, and player, with the chips that they are up.
-- A ledger that sums to zero decides, and else the hands if none is missing. Private.
create or replace view _pipeline.balances as
with by_ledger as materialized (
    select game, player, sum(net) as chips from _pipeline.ledger_nets
    group by game, player
    qualify sum(chips) over (partition by game) = 0
),

by_hands as (
    select game, player, sum(net) as chips from _pipeline.game_players
    group by game, player
    qualify sum(chips) over (partition by game) = 0
)

select * from by_ledger
union all
select by_hands.* from by_hands
inner join _pipeline.nights as nights using (game)
anti join by_ledger using (game)
where not nights.has_gaps;
