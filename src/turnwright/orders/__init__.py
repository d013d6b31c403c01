"""The order reader: markup to styled text, threads to posts, sentences to typed orders."""
