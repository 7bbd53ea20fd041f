-- Must return no rows: everything stored belongs to a known file and rule set, and the reverse.
select
    'seats' as orphan,
    game_id as id
from _pipeline.seats
anti join _pipeline.played using (game_id)
union all
select
    'standings' as orphan,
    game_id as id
from _pipeline.standings
anti join _pipeline.played using (game_id)
union all
select
    'strengths' as orphan,
    file_id as id
from _pipeline.strengths
anti join _pipeline.played using (file_id, rules_id)
union all
select
    'bids' as orphan,
    file_id as id
from _pipeline.bids
anti join _pipeline.played using (file_id)
union all
select
    'extras' as orphan,
    file_id as id
from _pipeline.extras
anti join _pipeline.played using (file_id)
union all
select
    'players' as orphan,
    file_id as id
from _pipeline.players
anti join _pipeline.played using (file_id)
union all
select
    'rejects' as orphan,
    file_id as id
from _pipeline.rejects
anti join _pipeline.files using (file_id)
union all
select
    'rule_sets' as orphan,
    rules_id as id
from _pipeline.rule_sets
anti join _pipeline.played using (rules_id)
union all
select
    'games' as orphan,
    game_id as id
from _pipeline.games
anti join _pipeline.played using (game_id)
union all
select
    'unscored games' as orphan,
    game_id as id
from _pipeline.games
anti join _pipeline.seats using (game_id)
anti join _pipeline.strengths using (file_id, rules_id);
