"""Playing or watching a match."""
