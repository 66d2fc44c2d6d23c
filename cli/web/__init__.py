"""The pages, for one's own browser and for phones, and the server that attaches tabs to them."""
