-- Whether a tournament is a spin, a sit and go or scheduled. Few sites say, so this goes by signs.
-- `payout` is the pool in entries: a spin draws it by lot, and a plain game of three keeps a fee.
create or replace macro _pipeline.tournament_format(said, name, entrants, seats, payout, began) as
case
    when
        regexp_matches(coalesce(name, ''), '(?i)expresso|\bspin|twister|\bblast\b|jackpot')
        and coalesce(entrants, seats) <= 6
        then 'spin'
    when coalesce(entrants, seats) = 3 and (payout > 2.5 and payout < 3) is not true then 'spin'
    when said is not null then said
    when entrants <= 10 or regexp_matches(name, '(?i)sit ?(&|and|n) ?go|\bSNG\b') then 'sit and go'
    -- One that starts when it is full seldom starts on the minute.
    when entrants <= 180 and second(began) > 5 then 'sit and go'
    when entrants is not null or regexp_matches(name, '\bMTT\b|GTD') then 'scheduled'
end;
