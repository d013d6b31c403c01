"""A game's books: the journal, and everything that is worked out from it."""
