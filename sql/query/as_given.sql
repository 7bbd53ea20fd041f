-- Rows of our own, to be written in the formats of a query.
create table given as select * from new_rows;
