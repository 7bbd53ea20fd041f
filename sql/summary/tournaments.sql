-- The tournaments that have hands or a summary in the chosen files, in the order of play.
with chosen as (
    select
        site,
        tournament
    from _pipeline.counted_histories
    where tournament is not null and is_chosen_hand(source, line)
    union
    select
        summaries.site,
        summaries.tournament
    from _pipeline.summaries as summaries
    inner join _pipeline.files as files using (file_id)
    where files.source in (select chosen_files.source from chosen_files)
)

select entered.* from main.tournaments as entered
semi join chosen using (site, tournament)
where is_chosen_day(entered.started_at)
order by entered.started_at, entered.site, entered.tournament, entered.player;
