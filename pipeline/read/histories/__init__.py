"""Hand histories: the record of one played hand."""
