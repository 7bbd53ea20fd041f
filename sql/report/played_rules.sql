-- The rule sets that score showdowns from histories.
select distinct rules from _pipeline.scored
where histories > 0;
