"""A table's life: seats, undo, bot turns and storage. It knows no HTTP. Internal."""
