update _pipeline.files as files
set source = batch.source
from batch
where files.file_id = batch.file_id;
