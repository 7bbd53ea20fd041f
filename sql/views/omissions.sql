create or replace view main.omissions as
select
    files.source,
    omissions.line,
    omissions.reason
from _pipeline.omissions as omissions
inner join _pipeline.files as files on omissions.file_id = files.file_id
where not exists (
    select 1 from _pipeline.repeats as repeats
    where repeats.file_id = omissions.file_id and repeats.line = omissions.line
);

comment on view main.omissions is 'One row per hand history that was left out.';
comment on column main.omissions.reason is 'Why: its kind, and after a colon the detail.';
