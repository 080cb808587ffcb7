"""Prepared games for one player: the tutorial, the scenarios and the daily deal. Internal."""
