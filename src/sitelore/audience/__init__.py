"""Where a site's visitors are."""
