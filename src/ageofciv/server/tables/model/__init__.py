"""Values, and the changes to them as functions. Nothing here does I/O."""
