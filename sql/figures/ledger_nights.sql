-- One row per ledger that counts, with its game's session.
-- No public view names the file of a ledger.
select distinct
    files.source,
    ledger_nets.session
from _pipeline.ledger_nets as ledger_nets
inner join _pipeline.files as files using (file_id);
