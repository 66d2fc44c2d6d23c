"""Getting to a table: what to play, on what terms, and with which code."""
