"""Every feature is built from these parts."""
