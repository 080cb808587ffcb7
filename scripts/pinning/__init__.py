"""These are the parts of `pin_release.py`. They use only a release's public interfaces."""
