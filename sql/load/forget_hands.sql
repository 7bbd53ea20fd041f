-- Remove the hands and results of the files in `gone`.
delete from _pipeline.bids
where file_id in (select gone.file_id from gone);
delete from _pipeline.ranks
where file_id in (select gone.file_id from gone);
delete from _pipeline.tie_order
where file_id in (select gone.file_id from gone);
delete from _pipeline.seats
where file_id in (select gone.file_id from gone);
delete from _pipeline.results
where file_id in (select gone.file_id from gone);
delete from _pipeline.extras
where file_id in (select gone.file_id from gone);
delete from _pipeline.players
where file_id in (select gone.file_id from gone);
delete from _pipeline.standings
where file_id in (select gone.file_id from gone);
delete from _pipeline.scorings
where file_id in (select gone.file_id from gone);
