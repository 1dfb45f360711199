"""Playing a board that a member pastes."""
