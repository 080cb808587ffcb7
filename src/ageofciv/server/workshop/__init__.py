"""Players' own packs and pictures, and the quick tests of their cards."""
