"""Each game has a page of rules, and a page of controls."""
