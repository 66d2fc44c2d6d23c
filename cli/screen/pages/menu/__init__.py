"""The menu, and the pages that its items open."""
