"""The team's decisions and dictionary: recording, importing and exporting them."""
