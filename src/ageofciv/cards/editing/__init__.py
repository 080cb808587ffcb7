"""This package edits a pack, and takes edits back."""
