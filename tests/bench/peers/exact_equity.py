"""The first hand's exact hold'em equity in each of a file's first rows, by poker-equity."""

import sys
from itertools import islice

import poker_equity

with open(sys.argv[1]) as file:
    for line in islice(file, 1, 1 + int(sys.argv[2])):
        found = poker_equity.exact_from_text("holdem", line.strip().split(","), "", "")
        print(found["players"][0]["equity"])
