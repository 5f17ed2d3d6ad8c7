"""Changes the stored documents, in operations that can be reverted."""
