create or replace view main.standings as
select
    scored.source,
    scored.rules,
    standings.player,
    standings.deals,
    standings.wins,
    standings.splits,
    standings.deals - standings.wins - standings.splits as losses,
    scored.status
from _pipeline.named_standings as standings
inner join _pipeline.scored as scored
    on standings.file_id = scored.file_id and standings.rules_id = scored.rules_id;

comment on view main.standings is 'One row per file, rule set and player.';
comment on column main.standings.player is
'The name that the file gives, or else Player 1, Player 2 and so on.';
comment on column main.standings.deals is 'The deals played against at least one other player.';
comment on column main.standings.wins is 'The deals in which the player took the whole pot.';
comment on column main.standings.splits is 'The deals in which they took part of it.';
comment on column main.standings.losses is 'The other deals.';
