"""What a server's operator watches, backs up and repairs."""
