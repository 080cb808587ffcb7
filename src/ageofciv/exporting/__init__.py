"""This package writes a pack as TOML, as a spreadsheet, or as a zip with its pictures."""
