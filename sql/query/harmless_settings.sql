-- One row per setting that a query may change: all but those that say where DuckDB writes its
-- logs, profiles, spills, secrets or extensions, and those that would undo this list.
select name from duckdb_settings()
where
    not regexp_matches(
        name,
        '^(log_|logging_)|logging$|(profile|profiling|logging)_output|_director(y|ies)$'
        '|secret_storage|autoinstall|^allowed_configs$|^lock_configuration$'
    )
    or name in ('max_temp_directory_size', 'home_directory');
