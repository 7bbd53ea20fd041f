-- Whether a source is this file or lies below this folder, zip archive or workbook. Hands that
-- were kept from a file belong to it still. The database's own folder is called `.`.
create or replace macro _pipeline.is_within(source, place) as
source = place
or starts_with(source, place || '/')
or starts_with(source, place || '#')
or starts_with(source, place || ' (earlier ')
or (place = '.' and not regexp_matches(source, '^(/|\w:/)'));

-- Whether a name under [tournaments], such as `Winamax 660002`, means this tournament.
create or replace macro _pipeline.names_tournament(written, site, tournament) as
lower(replace(written, ' #', ' ')) = lower(concat_ws(' ', site, tournament));

-- Of two places that hold a file, the nearer has the larger number.
create or replace macro _pipeline.nearness(place) as
case when place = '.' then 0 else length(place) end;
