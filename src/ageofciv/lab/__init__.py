"""This internal package measures the engine, the bots and the cards."""
