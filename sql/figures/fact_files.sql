-- One row per file of hand histories, tournament summaries or ledgers.
-- The public view `sources` does not say what a file contains.
select
    source,
    histories > 0 as has_histories,
    file_id in (select ledger_rows.file_id from _pipeline.ledger_rows) as has_ledger
from _pipeline.files
where histories > 0 or holds is not null;
