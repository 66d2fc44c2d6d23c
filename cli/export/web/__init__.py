"""The page to send: one HTML file that steps through a match."""
