"""Where each part of a picture goes, whatever the format."""
