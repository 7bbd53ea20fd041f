"""Hands to categories and strengths: one in plain Python, batches in NumPy, and the UDF."""
