"""Tools for maintainers: fitting the built-in numbers, measuring quality and speed."""
