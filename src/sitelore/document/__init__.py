"""From a page's bytes to its blocks of text, links and declared tags."""
