"""Help for people who solve the puzzles: explain a hand, check an answer, deal test input."""
