"""This layer holds values, and the changes to them as functions. It does no I/O."""
