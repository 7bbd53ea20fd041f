"""Seeded input for any rule set: plain, or made to catch mistakes."""
