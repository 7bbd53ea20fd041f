create or replace view main.sources as
select
    source,
    status,
    hands,
    rejected,
    skipped,
    sha256,
    loaded_at
from _pipeline.files;

comment on view main.sources is 'One row per file.';
comment on column main.sources.source is
'The file''s path: relative to the database''s folder if it is below that, else absolute.';
comment on column main.sources.status is
'loaded; partial (bad lines skipped); rejected; stale (now bad); or kept (hands that left a file).';
comment on column main.sources.hands is 'How many rows it has in hands.';
comment on column main.sources.rejected is 'How many bad lines it had when it was last read.';
comment on column main.sources.skipped is
'How many of its hand histories had no showdown to score.';
comment on column main.sources.sha256 is
'The SHA-256 of the file whose hands are stored, or of a rejected one.';
comment on column main.sources.loaded_at is 'When that content was read, in UTC.';
