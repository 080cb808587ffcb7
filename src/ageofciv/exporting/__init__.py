"""A pack as a file to keep or to share: TOML, a spreadsheet, or a zip with its pictures."""
