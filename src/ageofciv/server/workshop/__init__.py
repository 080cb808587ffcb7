"""This subject keeps players' own packs and pictures, and runs the quick tests of their cards."""
