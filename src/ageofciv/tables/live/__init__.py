"""The services of a running server. They run on its event loop."""
