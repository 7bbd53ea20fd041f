"""What the formats of tables share: the meaning of columns, and the reading of rows."""
