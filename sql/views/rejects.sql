create or replace view main.rejects as
select
    files.source,
    rejects.line,
    rejects.text,
    rejects.reason
from _pipeline.rejects as rejects
inner join _pipeline.files as files on rejects.file_id = files.file_id;

comment on view main.rejects is 'One row per bad line, for the first 1,000 of a file.';
comment on column main.rejects.line is
'Its line number; null if the fault is in the file as a whole.';
comment on column main.rejects.text is 'The line, cut to 1,000 characters.';
comment on column main.rejects.reason is 'What is wrong with the line, and what was expected.';
