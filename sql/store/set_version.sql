delete from _pipeline.format;
insert into _pipeline.format values ($version);
