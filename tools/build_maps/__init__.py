"""Builds the two built-in maps from Natural Earth. docs/maps.md says how to run it."""
