set memory_limit = $size;
