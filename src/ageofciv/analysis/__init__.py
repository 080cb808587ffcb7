"""This internal package computes hints, reviews and their reasons."""
