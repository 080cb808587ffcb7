"""This package reads designers' files into packs, with an account of what it read."""
