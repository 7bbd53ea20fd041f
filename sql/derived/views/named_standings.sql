-- One row per file, rule set and player: the stored standings, under each name's usual spelling.
-- They are counted again where a file's players have aliases, from `results`, which has all of a
-- history's shares. Private.
create or replace view _pipeline.named_standings as
select
    standings.file_id,
    standings.rules_id,
    coalesce(spellings.player, standings.player) as player,
    sum(standings.deals)::bigint as deals,
    sum(standings.wins)::bigint as wins,
    sum(standings.splits)::bigint as splits
from _pipeline.standings as standings
inner join _pipeline.files as files using (file_id)
left join _pipeline.spellings as spellings
    on standings.player = spellings.spelling and files.histories = 0
where standings.file_id not in (select renamed.file_id from _pipeline.renamed as renamed)
group by all
union all
select
    results.file_id,
    results.rules_id,
    _pipeline.player_name(
        coalesce(renamed.player, players.player), _pipeline.seat(results.seat_key)
    ) as player,
    count(*) as deals,
    count(*) filter (results.share = 1) as wins,
    count(*) filter (results.share > 0 and results.share < 1) as splits
from _pipeline.results as results
inner join _pipeline.seats as seats
    on results.file_id = seats.file_id and results.seat_key = seats.seat_key
left join _pipeline.players as players
    on seats.file_id = players.file_id and seats.player_id = players.player_id
left join _pipeline.renamed as renamed
    on
        results.file_id = renamed.file_id
        and _pipeline.line(results.seat_key) = renamed.line
        and players.player = renamed.screen_name
where
    results.share is not null
    and results.file_id in (select aliased.file_id from _pipeline.renamed as aliased)
group by all;
