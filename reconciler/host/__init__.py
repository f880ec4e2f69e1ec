"""What a host stores, and how it is observed and changed."""
