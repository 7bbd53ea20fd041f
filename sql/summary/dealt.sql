-- The chosen hands, counted by session.
with hands as (
    select
        counted.*,
        hand_sessions.session
    from _pipeline.counted_histories as counted
    left join _pipeline.hand_sessions as hand_sessions using (history)
)

select
    site,
    kind,
    currency,
    session,
    count(*) as hands,
    min(played_at) as first_at,
    max(played_at) as last_at
from hands
where is_chosen(source, line, site, session, played_at)
group by all
order by session, site, kind, currency;
