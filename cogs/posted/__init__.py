"""One keeper looks after posted messages. A feature only says what its message should show."""
