"""What the games share: actions, commands, wounds, decks, card effects, corrections and stand-ins."""
