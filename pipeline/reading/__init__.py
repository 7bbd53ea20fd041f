"""From the files of a run to batches for the store: each goes to `hands/` or to `histories/`."""
