"""Work that is kept off the event loop: searches in processes, and pictures on threads."""
