-- What the results cover: the files in `wanted`, between the dates in `days`.
create or replace temp table chosen_files as select source from wanted;

set variable since = (select coalesce(since, '-infinity') from days);

set variable until = (select coalesce(until, 'infinity') from days);

create or replace temp macro is_chosen_day(moment) as
not (isfinite(getvariable('since')) or isfinite(getvariable('until')))
or moment::date between getvariable('since') and getvariable('until');

-- A club's night stays whole, even past midnight, so that its ledger applies.
create or replace temp macro is_chosen(source, site, session, played_at) as
source in (select chosen_files.source from chosen_files)
and is_chosen_day(if(site = 'PokerNow', session, played_at));

-- Tournament chips are no money, so they are in no result.
create or replace temp view chosen_plays as
select * from main.plays
where tournament is null and is_chosen(source, site, session, played_at);
