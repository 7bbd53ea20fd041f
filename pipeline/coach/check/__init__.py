"""Is this answer right, and if not, which known mistake gives it?"""
