"""An admin's corrections to the boards."""
