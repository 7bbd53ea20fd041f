-- What the results cover: the hands in the files of `wanted`, between the dates in `days`.
create or replace temp table chosen_files as select source from wanted;

-- The copy of a hand that counts may be in some other file.
create or replace temp table chosen_elsewhere as
select
    counted.source,
    repeats.counted_line as line
from _pipeline.repeats as repeats
inner join _pipeline.files as own on repeats.file_id = own.file_id
inner join _pipeline.files as counted on repeats.counted_file_id = counted.file_id
semi join chosen_files as here on own.source = here.source
anti join chosen_files as there on counted.source = there.source;

create or replace temp macro is_chosen_hand(source, line) as
source in (select chosen_files.source from chosen_files)
or (source, line) in (select (place.source, place.line) from chosen_elsewhere as place);

set variable since = (select coalesce(since, '-infinity') from days);

set variable until = (select coalesce(until, 'infinity') from days);

create or replace temp macro is_chosen_day(moment) as
not (isfinite(getvariable('since')) or isfinite(getvariable('until')))
or moment::date between getvariable('since') and getvariable('until');

-- A club's night stays whole, even past midnight, so that its ledger applies.
create or replace temp macro is_chosen(source, line, site, session, played_at) as
is_chosen_hand(source, line) and is_chosen_day(if(site = 'PokerNow', session, played_at));

-- Tournament chips are no money, so they are in no result.
create or replace temp view chosen_plays as
select * from main.plays
where tournament is null and is_chosen(source, line, site, session, played_at);
