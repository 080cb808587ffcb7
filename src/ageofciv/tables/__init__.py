"""A table's life: seats, clocks, undo, bot turns and storage. It knows no HTTP. Internal."""
