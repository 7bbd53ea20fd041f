create or replace view main.sessions as
with parts as (
    select
        site,
        session,
        kind,
        currency,
        case when anonymous then '(anonymous)' else player end as player,
        played_at,
        hero,
        1 as hands,
        net,
        null as ledger_net,
        chip
    from _pipeline.plays
    union all
    select
        'PokerNow' as site,
        session,
        kind,
        currency,
        player,
        null as played_at,
        false as hero,
        0 as hands,
        0 as net,
        net as ledger_net,
        null as chip
    from _pipeline.ledger_nets
)

select
    site,
    session,
    kind,
    currency,
    player,
    max(played_at) as ended_at,
    bool_or(hero) as hero,
    sum(hands)::bigint as hands,
    sum(net) filter (kind is distinct from 'tournament') as net,
    sum(ledger_net) filter (kind is distinct from 'tournament') as ledger_net,
    (sum(net) filter (kind is distinct from 'tournament') * coalesce(max(chip), 1))::decimal(18, 4)
        as money
from parts
group by all;

comment on view main.sessions is 'One row per site, session, kind, currency and player.';
comment on column main.sessions.session is
'The time of the session''s first hand; null for hands with no time.';
comment on column main.sessions.player is
'The player''s name, or (anonymous) for all whom the site hides.';
comment on column main.sessions.ended_at is 'The time of the player''s last hand.';
comment on column main.sessions.hands is 'How many hands the player was dealt.';
comment on column main.sessions.net is 'The sum of their nets; null for tournament chips.';
comment on column main.sessions.ledger_net is
'Their net by the game''s PokerNow ledger; null with none, and for tournament chips.';
comment on column main.sessions.money is
'net times what a chip is worth. That is 1, unless pipeline.toml says otherwise.';
