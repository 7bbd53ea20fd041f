-- A file that has grown may have them already.
insert into _pipeline.scorings by name
select new_scorings.* from new_scorings
anti join _pipeline.scorings using (file_id, rules_id);
