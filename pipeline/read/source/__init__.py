"""Where bytes come from: folders and files, gzip, encodings. Knows nothing of cards."""
