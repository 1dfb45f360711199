"""Work stays off the event loop: searches go to processes, and pictures to threads."""
