"""What both games share: seats, rules, events, games, views, bots and records."""
