"""Every trial, stored as it ends, and the exports."""
