-- Format 3 kept no texts of summaries and ledgers, so no reader can read those again.
select * replace (if(holds is null, reader, null) as reader) from $files
