"""HTML: the drawing and style of a position, and the page to send, which steps through a match."""
