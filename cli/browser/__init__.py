"""The program's run while its owner plays in a browser. The pages themselves are in `web`."""
