-- Rank the hands of each new file with bids, under the rule set $id: 1 for the weakest.
-- Only files with bids have `ties`, and one is new until totals.sql gives it its winnings.

-- A large file repeats its hands, and it is five times as quick to rank each of them only once.
-- The first rule set makes this table, and the others share it.
create temp table if not exists distinct_hands as
select
    bids.file_id,
    bids.cards,
    count(*) as copies,
    sum(bids.bid) as bids
from _pipeline.bids as bids
semi join _pipeline.scorings as scorings
    on bids.file_id = scorings.file_id and scorings.ties is not null and scorings.winnings is null
group by bids.file_id, bids.cards;

insert into _pipeline.ranks
with classified as (
    select
        distinct_hands.*,
        -- This is the UDF, in pipeline/classify/udf.py. unnest makes a column of each key.
        unnest(classify_hand($id, distinct_hands.cards, 0))  -- noqa: AL03
    from distinct_hands
    semi join _pipeline.scorings as scorings
        on distinct_hands.file_id = scorings.file_id and scorings.rules_id = $id
)

select
    file_id,
    $id as rules_id,
    cards,
    _pipeline.as_strength(type_key, card_key) as strength,
    rank() over (partition by file_id order by type_key, card_key)
    -- RANK has counted each weaker hand once, so add the other copies of those hands.
    + coalesce(sum(copies - 1) over weaker_hands, 0) as rank
from classified
window weaker_hands as (
    partition by file_id order by type_key, card_key
    groups between unbounded preceding and 1 preceding
);
