-- Format 3 listed all that was ours in a table of its own. Only the public views need listing.
select
    version,
    array(select name from $made where starts_with(name, 'main.')) as views
from $format
