-- One row per row of the ledger that counts for a game, with its player and their net. Private.
-- Friends may share a device and so an id. A row's player is therefore whoever played most under
-- its id while the row lasted. If no hand has the id, as when it changed or a spreadsheet spoilt
-- it, the player is found by the row's nickname.
create or replace view _pipeline.ledger_nets as
with listed as (
    select
        ledger_rows.* replace ((ledger_rows.net * ledgers.unit)::decimal(18, 4) as net),
        ledgers.game
    from _pipeline.ledger_rows as ledger_rows
    inner join _pipeline.ledgers as ledgers using (file_id)
    where ledgers.is_latest
),

candidates as (
    select
        listed.file_id,
        listed.line,
        played.player,
        played.site_id,
        listed.site_id = played.site_id as has_id,
        bool_or(listed.nickname = played.screen_name) as has_name,
        count(*) filter (
            played.played_at >= listed.started_at
            and played.played_at <= coalesce(listed.ended_at, played.played_at)
        ) as hands
    from listed
    inner join _pipeline.game_players as played on listed.game = played.game
    where listed.site_id = played.site_id or listed.nickname = played.screen_name
    group by all
),

likeliest as (
    select * from candidates
    qualify row_number() over (
        partition by file_id, line
        order by has_id desc, hands desc, has_name desc, player asc, site_id asc
    ) = 1
),

games as (
    select distinct
        game,
        session,
        kind,
        currency
    from _pipeline.game_players
)

select
    file_id,
    games.*,
    coalesce(likeliest.player, by_id.person, by_name.person, listed.nickname) as player,
    coalesce(likeliest.site_id, listed.site_id) as site_id,
    listed.net
from listed
inner join games using (game)
left join likeliest using (file_id, line)
left join _pipeline.aliases as by_id on listed.site_id = by_id.site_id
left join _pipeline.aliases as by_name on listed.nickname = by_name.screen_name;
