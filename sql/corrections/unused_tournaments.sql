-- One row per name under [tournaments] that means no stored tournament, in the order given.
select corrections.name
from _pipeline.tournament_corrections as corrections
anti join _pipeline.tournament_sides as sides
    on _pipeline.names_tournament(corrections.name, sides.site, sides.tournament)
order by corrections.rowid;
