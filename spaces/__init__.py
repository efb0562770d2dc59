"""Defines what a search covers: the values of each axis, the legal configs among them, and the shapes to tune."""
