"""Files in; batches of valid hands and an account of every other line out. Knows no database."""
