"""Users' questions: their SQL and its guard, our functions, the output formats, the prompt."""
