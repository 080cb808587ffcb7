"""Each subclass of `Ability` in these modules is a kind of ability."""
