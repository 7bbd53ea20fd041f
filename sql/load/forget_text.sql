-- Delete the text of a history that was cut short, because its file now has more of it.
delete from _pipeline.texts
where file_id = $file_id and line = $line;
