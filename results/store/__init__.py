"""The files in the home that grow by one result at a time."""
