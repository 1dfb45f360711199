"""A member's data: what is kept, the download and the erasure."""
