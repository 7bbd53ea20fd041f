-- Must return no rows: everything stored belongs to a known file and rule set, and the reverse.
with scored as (
    select file_id, rules_id from _pipeline.strengths
    union
    select file_id, rules_id from _pipeline.seats
),

played as (
    select file_id, rules_id from _pipeline.played
)

select 'scores without a game' as fault, file_id from (from scored except from played) as unplayed
union all
select 'a game without scores', file_id from (from _pipeline.games anti join scored using (file_id, rules_id)) as unscored
union all
select 'standings without a game', file_id from _pipeline.standings anti join played using (file_id, rules_id)
union all
select 'bids without a game', file_id from _pipeline.bids anti join played using (file_id)
union all
select 'rejects without a file', file_id from _pipeline.rejects anti join _pipeline.files using (file_id)
union all
select 'an unused rule set', rules_id from _pipeline.rule_sets anti join played using (rules_id);
