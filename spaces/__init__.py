"""The axes' values, the legal points among them, and the shapes to tune."""
