"""One HTML page of all stored results. Python works out the figures, and the page's scripts draw them."""
