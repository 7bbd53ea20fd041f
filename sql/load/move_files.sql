update _pipeline.files as files
set source = moves.source
from moves
where files.file_id = moves.file_id;
