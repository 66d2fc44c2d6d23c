"""The people at a table: the lobby, the seats, the codes and the match on offer."""
