"""Regional search over the stored pages."""
