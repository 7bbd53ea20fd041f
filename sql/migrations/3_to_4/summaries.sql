-- Winamax leaves escapes in some names. GGPoker does not give bounties apart from the prize.
select
    * replace (
        if(
            site = 'Winamax' and contains(name, '\u'),
            coalesce(try(from_json('"' || name || '"', '"varchar"')), name), name
        ) as name,
        if(site = 'GGPoker', null, bounties) as bounties
    ),
    null::decimal(18, 4) as entry_bounty,
    null::decimal(18, 4) as pool,
    null::varchar as format,
    null::boolean as is_knockout
from $summaries
