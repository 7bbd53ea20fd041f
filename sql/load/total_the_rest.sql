-- The total winnings of every file that still lacks them, in one statement for any number.
update _pipeline.games as games
set winnings = summed.winnings
from (
    select
        pending.file_id,
        pending.rules_id,
        sum(ranked.winnings) as winnings
    from (
        select * from _pipeline.games
        where ties is not null and winnings is null
    ) as pending
    cross join _pipeline.ranked(pending.file_id, pending.rules_id, pending.ties) as ranked
    group by pending.file_id, pending.rules_id
) as summed
where games.file_id = summed.file_id and games.rules_id = summed.rules_id;
