"""The board of the Tonomi tile games."""
