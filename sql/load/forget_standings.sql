-- Of a file that has grown, so that they can be summed again.
delete from _pipeline.standings
where file_id = $id;
