"""The floor for a run that finds nothing new: importing the libraries, and hashing the files."""

import hashlib
import os
import sys

import imports

assert imports
for folder, _, names in os.walk(sys.argv[1]):
    for name in names:
        with open(os.path.join(folder, name), "rb") as file:
            print(hashlib.sha256(file.read()).hexdigest())
