"""These services run on the server's event loop."""
