"""Best-config tables, the cost model, and the lookup that serves them."""
