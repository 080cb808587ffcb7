"""Teach the bots' network by self-play."""
