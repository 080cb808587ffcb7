"""These services begin and rank attempts at shared deals, and work out par."""
