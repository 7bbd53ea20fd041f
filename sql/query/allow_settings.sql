set allowed_configs = $names;
