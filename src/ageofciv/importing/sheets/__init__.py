"""A pack as a spreadsheet, with one card in each row."""
