"""Hand histories. Each site's module gives the one `History` of `record.py`, and `replay.py` plays
its betting through and checks its chips. Who should have won is left to SQL.
"""
