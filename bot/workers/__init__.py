"""Work that is kept off the event loop: searches, replays, and tables in a rush."""
