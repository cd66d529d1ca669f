"""Training the Lines of Action network: `python -m tools.training`."""
