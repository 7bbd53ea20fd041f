"""Load each PHH file with pokerkit and play it through. Prints each player's net, by name."""

import sys
import warnings
from collections import Counter
from pathlib import Path

from pokerkit import HandHistory

warnings.simplefilter("ignore")
nets = Counter()
for path in Path(sys.argv[1]).rglob("*.phh"):
    with path.open("rb") as file:
        history = HandHistory.load(file)
    *_, state = history
    nets.update(dict(zip(history.players, state.payoffs, strict=True)))
print(*(nets[name] for name in sorted(nets)))
