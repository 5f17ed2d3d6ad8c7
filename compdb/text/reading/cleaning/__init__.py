"""What happens to the text of every format after it is read."""
