"""Services, which run on the server's event loop."""
