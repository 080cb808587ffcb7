"""Teaching the `hard` bot's network by self-play. It needs the extra `train`."""
