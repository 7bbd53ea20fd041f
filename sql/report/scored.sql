-- One row per hand and rule set, ranked once for all the figures of the report.
create temp table ranked_bids as
select
    games.file_id,
    games.rules_id,
    ranked.line,
    ranked.cards,
    ranked.bid,
    ranked.strength,
    ranked.rank
from _pipeline.games as games
cross join _pipeline.ranked(games.file_id, games.rules_id, games.ties) as ranked
where games.ties is not null;

-- One row per hand that was played under both camel and camel-joker.
create temp table joker_effect as
select
    jack.file_id,
    jack.line,
    jack.cards,
    jack.bid,
    _pipeline.level(jack.strength)::tinyint as level_before,
    _pipeline.level(joker.strength)::tinyint as level_after,
    jack.rank as rank_before,
    joker.rank as rank_after,
    (joker.rank - jack.rank)::decimal(19, 0) * jack.bid::decimal(19, 0) as gain
from ranked_bids as jack
inner join ranked_bids as joker on jack.file_id = joker.file_id and jack.line = joker.line
where
    jack.rules_id
    = (
        select known.rules_id from _pipeline.rule_sets as known
        where known.rules = 'camel'
    )
    and joker.rules_id
    = (
        select known.rules_id from _pipeline.rule_sets as known
        where known.rules = 'camel-joker'
    );
