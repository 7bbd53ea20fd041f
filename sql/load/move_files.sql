update _pipeline.files as files
set source = moves.source, database_path = moves.database_path
from moves
where files.file_id = moves.file_id;
