"""This package reads a pack from a spreadsheet that has one card in each row."""
