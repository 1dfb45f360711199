"""Every feature is one press away from this front door."""
