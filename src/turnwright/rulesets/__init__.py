"""The games: one package each, found through the entry point group `turnwright.rulesets`."""
