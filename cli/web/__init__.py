"""The front end in a browser: the server, and the pages that it attaches tabs to."""
