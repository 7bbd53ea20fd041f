select max(version) as version from _pipeline.format;
