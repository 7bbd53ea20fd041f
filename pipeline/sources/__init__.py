"""A path, a zip archive, standard input or a frame in; named text or a table out."""
