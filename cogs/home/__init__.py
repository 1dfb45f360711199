"""The front door, from which every feature is one press away."""
