"""Each subclass of `Gain` in these modules is a key of `gain`."""
