"""Whole exports of poker sites: files of histories, of tournament summaries, and ledgers."""
