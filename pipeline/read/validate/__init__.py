"""From scanned text to valid hands. Each check is a mask over the rows of a batch."""
