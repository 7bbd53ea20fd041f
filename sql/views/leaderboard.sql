create or replace view main.leaderboard as
with other_deals as (
    select * from _pipeline.scored
    where histories = 0
    qualify file_id = min(file_id) over (partition by sha256, rules_id)  -- one of identical files
)

select
    histories.site,
    histories.currency,
    histories.rules,
    players.player,
    count(*) as deals,
    count(*) filter (players.share = 1) as wins,
    count(*) filter (players.share > 0 and players.share < 1) as splits,
    count(*) filter (players.share = 0) as losses,
    sum(players.won - players.paid) filter (histories.tournament is null) as net,
    sum(coalesce(players.expected_net, players.won - players.paid))
    filter (histories.tournament is null) as expected_net,
    _pipeline.bb_per_100((players.won - players.paid)::double / histories.big_blind) as bb_per_100,
    avg(outcomes.vpip::integer) as vpip,
    avg(outcomes.pfr::integer) as pfr
from _pipeline.pooled_players as players
inner join _pipeline.counted_histories as histories on players.history = histories.history
inner join _pipeline.outcomes as outcomes
    on players.player_key = _pipeline.player_key(outcomes.history, outcomes.seat)
group by histories.site, histories.currency, histories.rules, players.player
union all
select
    null as site,
    null as currency,
    other_deals.rules,
    standings.player,
    sum(standings.deals)::bigint as deals,
    sum(standings.wins)::bigint as wins,
    sum(standings.splits)::bigint as splits,
    sum(standings.deals - standings.wins - standings.splits)::bigint as losses,
    null as net,
    null as expected_net,
    null as bb_per_100,
    null as vpip,
    null as pfr
from _pipeline.named_standings as standings
inner join other_deals
    on standings.file_id = other_deals.file_id and standings.rules_id = other_deals.rules_id
group by other_deals.rules, standings.player;

comment on view main.leaderboard is
'One row per site, currency, rule set and player, over all files.';
comment on column main.leaderboard.site is
'The site; null for lines, tables, and PHH that names no venue.';
comment on column main.leaderboard.currency is
'A code such as USD, or chips; null where there is no money.';
comment on column main.leaderboard.deals is 'How many hands the player was dealt.';
comment on column main.leaderboard.wins is
'Showdowns at which they took the whole main pot; not pots won because everyone folded.';
comment on column main.leaderboard.splits is 'Showdowns at which they took part of it.';
comment on column main.leaderboard.losses is 'The other showdowns.';
comment on column main.leaderboard.net is
'The sum of their nets, without tournament chips; null if they played only tournaments.';
comment on column main.leaderboard.expected_net is
'The sum of their expected nets, without tournament chips.';
comment on column main.leaderboard.vpip is
'Of the hands that gave them a choice, the share in which they put chips in, from 0 to 1.';
comment on column main.leaderboard.pfr is 'The share in which they raised on the first street.';
