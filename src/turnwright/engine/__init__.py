"""What every game stands on: dice, state, rules, events and questions."""
