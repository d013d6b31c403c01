"""Maps: their file, importing and painting. Only the modules that handle pixels load NumPy."""
