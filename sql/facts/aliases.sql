-- One row per name or id that the user says is a person's. A person with neither has nulls.
create table if not exists _pipeline.aliases (
    person varchar,
    screen_name varchar,
    site_id varchar,
    folder varchar  -- as `files` would spell it, if the name ends in a slash
);
