-- Add rows to one of our private tables, matching their columns by name.
insert into _pipeline.$table by name select * from new_rows;
