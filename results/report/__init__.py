"""Builds one HTML page of all stored results. Python computes the figures, and the page's scripts draw them."""
