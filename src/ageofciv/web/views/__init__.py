"""What the templates show, gathered from the game."""
