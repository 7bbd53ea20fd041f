-- How a value is written in each output format. DuckDB does it, so numbers stay exact.

-- A spreadsheet would run such text as a formula.
create temp macro _defused(cell) as
if(cell[1] in ('=', '+', '-', '@', chr(9), chr(10), chr(13)), '''' || cell, cell);

create temp macro _delimited(cell, delimiter) as
case
    when cell is null then ''
    when cell = '' or regexp_matches(cell, '["\r\n' || delimiter || ']')
        then '"' || replace(cell, '"', '""') || '"'
    else cell
end;

-- An underscore inside a word, as in best_cards, is no markup, so its escape is taken off again.
create temp macro _markdown(cell) as
regexp_replace(
    regexp_replace(
        regexp_replace(coalesce(cell, ''), '([\\|<`*\[_~&$])', '\\\1', 'g'),
        '([[:alnum:]])\\_([[:alnum:]])', '\1_\2', 'g'
    ),
    '\r\n|\r|\n', '<br>', 'g'
);

create temp macro _json(cell) as coalesce(to_json(cell)::varchar, 'null');

-- JSON has no NaN or Infinity.
create temp macro _json_float(cell) as if(isfinite(cell), cell::varchar, 'null');
