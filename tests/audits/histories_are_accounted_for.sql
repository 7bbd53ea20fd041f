-- Must return no rows: every history found in a file was loaded, omitted or rejected.
select files.source
from _pipeline.files as files
where
    files.histories > 0 and files.status in ('loaded', 'partial', 'kept')
    and files.histories != files.rejected + (
        select count(*) from _pipeline.histories as histories
        where histories.file_id = files.file_id
    ) + (
        select count(*) from _pipeline.omissions as omissions
        where omissions.file_id = files.file_id
    );
