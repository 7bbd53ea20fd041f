-- Record what this upgrade has made.
insert into _pipeline.format (version, digest, release, views)
values ($version, $digest, $release, $views);
