"""What any job needs to run: workers, caches, downloads and batches."""
