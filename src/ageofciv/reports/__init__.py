"""This internal package writes the lab's reports, for both the commands and the site."""
