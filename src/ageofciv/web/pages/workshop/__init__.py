"""These pages browse, edit, test and print cards."""
