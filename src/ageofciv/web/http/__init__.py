"""Every request passes through this package's middleware, identity, limits, errors and metrics."""
