"""Reports as HTML, for both the commands and the site. Internal."""
