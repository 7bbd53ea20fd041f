-- One row per folder or file whose `Hero` has met another, with the name that they go by.
select distinct
    rival_place as place,
    person
from _pipeline.file_heroes
where rival_place is not null
order by place, person;
