-- One row for hands with bids and one for deals, with the rule sets of the plain files.
select
    ties is not null as has_bids,
    list(distinct rules order by rules) as rule_sets,
    count(*) > count(distinct file_id) as has_twice
from _pipeline.scored
where histories = 0
group by has_bids;
