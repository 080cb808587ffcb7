"""This subject lets a server's operator watch, back up and repair it."""
