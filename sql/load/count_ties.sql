-- How many hands of each new file are exactly as strong as an earlier one. Under most rule sets
-- only identical hands are, and counting those is quicker. $others lists the other rule sets.
update _pipeline.games as games
set tied = files.hands - coalesce(by_strength.different, by_cards.different)
from _pipeline.files as files
inner join (
    select
        file_id,
        count(*) as different
    from distinct_hands
    group by file_id
) as by_cards on files.file_id = by_cards.file_id
cross join _pipeline.rule_sets as rule_sets
left join (
    select
        file_id,
        rules_id,
        count(distinct strength) as different
    from _pipeline.strengths
    where file_id >= $first_new and list_contains($others, rules_id)
    group by file_id, rules_id
) as by_strength
    on files.file_id = by_strength.file_id and rule_sets.rules_id = by_strength.rules_id
where games.file_id = files.file_id and games.rules_id = rule_sets.rules_id;
