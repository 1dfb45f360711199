"""Any game can be learnt in two minutes."""
