create or replace view main.totals as
select
    source,
    rules,
    hands,
    winnings,
    ties::varchar as ties,
    status
from _pipeline.scored
where ties is not null;

comment on view main.totals is 'One row for each file with bids, under each rule set.';
comment on column main.totals.hands is 'How many hands were ranked.';
comment on column main.totals.winnings is 'The sum of rank times bid.';
comment on column main.totals.ties is
'How identical hands were ranked, as --ties said: shared or file-order.';
