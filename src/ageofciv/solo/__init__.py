"""This internal package has the games for one player: the tutorial, scenarios and daily deal."""
