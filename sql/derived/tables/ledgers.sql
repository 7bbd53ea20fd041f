-- One row per ledger that fits a game, with the game that it fits best.
-- Most players of one must be in the other. Friends play many games, so either the times fit too,
-- or most of the nets do. Of a game's ledgers, only the latest counts.
with ledger_players as (
    select
        file_id,
        site_id,
        sum(net) as net,
        arg_min(buy_in, (started_at, line)) as first_buy_in,
        count(*) over ledger as ids,
        min(min(least(started_at, ended_at))) over ledger as first_at,
        max(max(greatest(started_at, ended_at))) over ledger as last_at,
        sum(count(*) + count(ended_at)) over ledger as comings_and_goings,
        sum(sum(buy_in)) over ledger as bought,
        bool_and(bool_and(buy_in % 1 = 0 and net % 1 = 0)) over ledger as is_whole
    from _pipeline.ledger_rows
    group by file_id, site_id
    window ledger as (partition by file_id)
),

-- Times come first, because the same friends may be in every ledger and every game.
listed as materialized (
    select
        ledger_players.*,
        nearby_games.game
    from ledger_players
    inner join _pipeline.nearby_games as nearby_games using (file_id)
),

played as (
    select
        game,
        site_id,
        sum(net) as net,
        arg_min(stack, played_at) as first_stack,
        count(*) over whole_game as ids,
        min(min(played_at)) over whole_game as first_at,
        max(max(played_at)) over whole_game as last_at,
        min(min(hand_number)) over whole_game > 1 as lacks_start
    from _pipeline.game_players
    group by game, site_id
    window whole_game as (partition by game)
),

spans as (select distinct game, first_at, last_at from played),

-- A ledger is another table's if someone won or lost in it, sat through the log, and is in no hand.
strangers as (
    select
        listed.file_id,
        listed.game
    from listed
    inner join _pipeline.ledger_rows as sittings using (file_id, site_id)
    inner join spans using (game)
    anti join played using (game, site_id)
    anti join _pipeline.game_players as named
        on listed.game = named.game and sittings.nickname = named.screen_name
    where
        sittings.net != 0 and sittings.started_at <= spans.last_at
        and 2 * (
            epoch(least(sittings.ended_at, spans.last_at))
            - epoch(greatest(sittings.started_at, spans.first_at))
        ) >= epoch(spans.last_at) - epoch(spans.first_at)
),

pairs as (
    select
        listed.file_id,
        played.game,
        listed.last_at,
        listed.comings_and_goings,
        listed.bought,
        count(*) as shared,
        count(*) / (listed.ids + played.ids - count(*)) as likeness,
        -- Where the log has decimals the ledger may count cents. The buy-ins show which.
        case
            when listed.is_whole and median(listed.first_buy_in / played.first_stack) > 10 then 0.01
            else 1
        end as unit,
        count(*) filter (played.net != 0 and listed.net in (played.net, 100 * played.net))
            as agreeing,
        abs(epoch(played.first_at) - epoch(listed.first_at)) as seconds_apart
    from listed
    inner join played on listed.game = played.game and listed.site_id = played.site_id
    anti join strangers on listed.file_id = strangers.file_id and listed.game = strangers.game
    group by
        listed.file_id, listed.ids, listed.first_at, listed.last_at, listed.comings_and_goings,
        listed.bought, listed.is_whole, played.game, played.ids, played.first_at, played.lacks_start
    having
        2 * shared > least(listed.ids, played.ids)
        and (
            2 * agreeing > shared
            or played.first_at <= listed.last_at + interval 1 hour
            or (played.lacks_start and played.first_at <= listed.last_at + interval 6 hour)
        )
),

best as (
    select * from pairs
    qualify row_number() over (
        partition by file_id order by likeness + agreeing / shared desc, seconds_apart asc, game asc
    ) = 1
)

select
    file_id,
    best.game,
    best.unit,
    row_number() over (
        partition by best.game
        order by
            best.last_at desc nulls last, best.comings_and_goings desc, best.bought desc,
            best.agreeing desc, files.sha256 asc, files.source asc
    ) = 1 as is_latest
from best
inner join _pipeline.files as files using (file_id)
