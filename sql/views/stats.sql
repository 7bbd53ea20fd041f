create or replace view main.stats as
-- Only a hero's name can have a hero's row. To say so lets `where hero` pass over all the others.
with plays as (
    select
        * replace (has_heros_name and not anonymous as has_heros_name),
        case when anonymous then '(anonymous)' else player end as shown_as
    from _pipeline.plays
)

select
    site,
    kind,
    currency,
    rules,
    betting,
    shown_as as player,
    has_heros_name and bool_or(hero) as hero,
    count(*) as hands,
    sum(net) filter (tournament is null) as net,
    sum(expected_net) filter (tournament is null) as expected_net,
    sum(rake_paid) as rake_paid,
    _pipeline.bb_per_100(net_bb) as bb_per_100,
    _pipeline.margin(net_bb) as margin,
    sum(bets) / nullif(sum(calls), 0) as aggression,
    avg(columns([
        'vpip', 'pfr', 'limp', 'open_raise', 'steal', 'fold_to_steal', 'three_bet', 'four_bet',
        'squeeze', 'fold_to_three_bet', 'cbet', 'cbet_turn', 'cbet_river', 'fold_to_cbet', 'donk',
        'check_raise', 'saw_flop', 'showdown', 'went_to_showdown', 'won_after_flop',
        'won_at_showdown'
    ])::integer),
    _pipeline.bb_per_100(expected_net::double / big_blind::double) as expected_bb_per_100
from plays
group by site, kind, currency, rules, betting, has_heros_name, shown_as;

comment on view main.stats is
'One row per site, kind, currency, rule set, betting and player: plays, summed up.';
comment on column main.stats.rules is 'The rule set of the game that was played.';
comment on column main.stats.player is
'The player''s name, or (anonymous) for all whom the site hides.';
comment on column main.stats.hands is 'How many hands the player was dealt.';
comment on column main.stats.net is 'The sum of their nets; null for tournament chips.';
comment on column main.stats.expected_net is
'The sum of their expected nets; null for tournament chips.';
comment on column main.stats.rake_paid is 'The rake that they paid.';
comment on column main.stats.margin is
'The 95% margin of bb_per_100: 1.96 standard errors. It means little on a few hands.';
comment on column main.stats.aggression is 'Bets and raises divided by calls, from the flop on.';
comment on column main.stats.expected_bb_per_100 is
'bb_per_100 with the luck of all-ins taken out.';
