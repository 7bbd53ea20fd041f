-- One row per hand and rule set, ranked once for all the figures of the report.
create temp table ranked_bids as
select games.file_id, games.rules_id, ranked.line, ranked.cards, ranked.bid, ranked.strength, ranked.rank
from _pipeline.games as games
cross join _pipeline.ranked(games.file_id, games.rules_id, games.ties) as ranked
where games.ties is not null;

-- One row per hand that was played under both camel and camel-joker.
create temp view joker_effect as
select
    plain.file_id,
    plain.line,
    plain.cards,
    plain.bid,
    _pipeline.level(plain.strength) as level_before,
    _pipeline.level(joker.strength) as level_after,
    plain.rank as rank_before,
    joker.rank as rank_after,
    (joker.rank - plain.rank)::decimal(19, 0) * plain.bid::decimal(19, 0) as gain
from ranked_bids as plain
inner join ranked_bids as joker on plain.file_id = joker.file_id and plain.line = joker.line
where
    plain.rules_id = (select rules_id from _pipeline.rule_sets where rules = 'camel')
    and joker.rules_id = (select rules_id from _pipeline.rule_sets where rules = 'camel-joker');
