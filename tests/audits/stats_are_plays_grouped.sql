-- Must return no rows: each row of stats is what its plays come to, and no play is left out.
with grouped as (
    select
        site,
        kind,
        currency,
        rules,
        betting,
        if(anonymous, '(anonymous)', player) as player,
        count(*) as hands,
        sum(if(kind = 'tournament', null, net)) as net,
        sum(rake_paid) as rake_paid,
        avg(vpip::integer) as vpip,
        avg(pfr::integer) as pfr,
        avg(limp::integer) as limp,
        avg(open_raise::integer) as open_raise,
        avg(steal::integer) as steal,
        avg(fold_to_steal::integer) as fold_to_steal,
        avg(three_bet::integer) as three_bet,
        avg(four_bet::integer) as four_bet,
        avg(squeeze::integer) as squeeze,
        avg(fold_to_three_bet::integer) as fold_to_three_bet,
        avg(cbet::integer) as cbet,
        avg(cbet_turn::integer) as cbet_turn,
        avg(cbet_river::integer) as cbet_river,
        avg(fold_to_cbet::integer) as fold_to_cbet,
        avg(donk::integer) as donk,
        avg(check_raise::integer) as check_raise,
        avg(saw_flop::integer) as saw_flop,
        avg(showdown::integer) as showdown,
        avg(went_to_showdown::integer) as went_to_showdown,
        avg(won_after_flop::integer) as won_after_flop,
        avg(won_at_showdown::integer) as won_at_showdown
    from main.plays
    group by all
),

stated as (
    select * exclude (hero, expected_net, bb_per_100, margin, aggression, expected_bb_per_100)
    from main.stats
)

(
    select * from grouped
    except
    select * from stated
)
union all
(
    select * from stated
    except
    select * from grouped
);
