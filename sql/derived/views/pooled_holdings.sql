-- One row per row of `holdings` that only a copy of the counted history knows. Private.
create or replace view _pipeline.pooled_holdings as
select
    pooled.player_key,
    holdings.* exclude (file_id, history, seat)  -- noqa: RF02
from _pipeline.pooled as pooled
inner join _pipeline.holdings as holdings
    on pooled.cards_from = _pipeline.player_key(holdings.history, holdings.seat);
