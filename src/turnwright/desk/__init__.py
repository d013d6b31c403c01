"""The GM's desk in the browser."""
