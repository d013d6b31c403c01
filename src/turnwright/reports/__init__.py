"""One neutral document, and a small writer for each place where it gets posted."""
