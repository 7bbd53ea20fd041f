-- One row per player of whom a ledger says other than the hands do, and per ledger with no game.
-- A row of a ledger may span a change of name, so each id goes by its last name here.
with played as (
    select
        game,
        site_id,
        arg_max(player, (played_at, player)) as player,
        sum(net) as net
    from _pipeline.game_players
    where kind != 'tournament'
    group by game, site_id
),

parts as (
    select
        listed.file_id,
        coalesce(played.player, listed.player) as player,
        site_id,
        0 as net,
        listed.net as ledger_net
    from _pipeline.ledger_nets as listed
    left join played using (game, site_id)
    where listed.kind != 'tournament'
    union all
    select
        ledgers.file_id,
        played.player,
        played.site_id,
        played.net,
        null as ledger_net
    from played
    inner join _pipeline.ledgers as ledgers using (game)
    where ledgers.is_latest
)

select
    files.source,
    parts.player,
    sum(parts.net) as net,
    sum(parts.ledger_net) as ledger_net,
    list(distinct parts.site_id) as ids
from parts
inner join _pipeline.files as files using (file_id)
group by files.source, parts.player
having sum(parts.net) != coalesce(sum(parts.ledger_net), 0)
union all
select distinct
    files.source,
    null as player,
    null as net,
    null as ledger_net,
    null as ids
from _pipeline.ledger_rows
inner join _pipeline.files as files using (file_id)
anti join _pipeline.ledgers using (file_id)
order by source, player;
