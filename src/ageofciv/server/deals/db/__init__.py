"""These repositories store shared deals and the attempts at them."""
