"""Scripts that build and vet shipped data."""
