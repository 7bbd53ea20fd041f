-- The latest three hands in which a hero did what each of the `wanted` spots says of them: its
-- action if they do that more than the others, and otherwise anything else.
select distinct
    wanted.number,
    situations.source,
    situations.line,
    situations.played_at
from _pipeline.situations as situations
inner join wanted
    on
        situations.hero = wanted.player
        and situations.site is not distinct from wanted.site
        and situations.kind is not distinct from wanted.kind
        and situations.rules = wanted.rules
        and situations.street = wanted.street
        and situations.position is not distinct from wanted.position
        and situations.facing = wanted.facing
        and situations.depth is not distinct from wanted.depth
        and (situations.action = wanted.action) = (wanted.z > 0)
qualify dense_rank() over (
    partition by wanted.number
    order by situations.played_at desc nulls last, situations.source desc, situations.line desc
) <= 3;
