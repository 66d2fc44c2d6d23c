"""Records whose verdict the spec gives, for the kit and for the vectors."""
