-- One row per hand of one file with bids, under one rule set. This is the definition of rank:
-- the load sums it into totals, and the rankings view shows it.
--
-- A strength is the category's level and then the tie-break cards, packed into one integer.
-- The line goes into the same key because one key sorts much faster than two.
create macro _pipeline.ranked(of_file, of_rules, with_ties) as table
    select
        line,
        cards,
        bid,
        strength,
        rank,
        rank::decimal(19, 0) * bid::decimal(19, 0) as winnings
    from (
        select
            line,
            cards,
            bid,
            strength,
            rank() over (order by sort_key) as rank
        from (
            select
                bids.line,
                bids.cards,
                bids.bid,
                strengths.strength,
                strengths.strength * (1::bigint << 33)
                + case when with_ties = 'file-order' then bids.line else 0 end  -- noqa: RF02
                    as sort_key
            from _pipeline.bids as bids
            inner join _pipeline.strengths as strengths
                on bids.file_id = strengths.file_id and bids.cards = strengths.cards
            where strengths.file_id = of_file and strengths.rules_id = of_rules  -- noqa: RF02
        ) as keyed
    ) as in_order;
