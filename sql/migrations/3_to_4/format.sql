-- Format 3 listed all that was ours in a table of its own. Only the public views need listing.
select
    version,
    array(
        select made.name from $made as made
        where starts_with(made.name, 'main.')
    ) as views  -- noqa: RF04
from $format
