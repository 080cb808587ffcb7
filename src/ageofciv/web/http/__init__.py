"""What every request passes through: middleware, identity, limits, errors and metrics."""
