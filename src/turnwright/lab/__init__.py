"""The balance lab: self-play, its statistics and its report."""
