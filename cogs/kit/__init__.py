"""What every cog works with: requests, posts, controls, and the desk that they all pass."""
