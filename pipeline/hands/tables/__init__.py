"""Tables of any origin: a row is a hand with a bid, a deal, or one player of a deal."""
