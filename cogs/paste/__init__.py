"""Playing a FreeCell board that a member pastes."""
