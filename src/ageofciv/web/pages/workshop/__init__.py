"""Browsing, editing, testing and printing cards."""
