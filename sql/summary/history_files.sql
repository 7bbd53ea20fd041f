-- The files in `wanted` that hold histories.
select source from _pipeline.files
where histories > 0 and source in (select wanted.source from wanted);
