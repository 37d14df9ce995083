"""Where a site belongs: page roles, clues and the verdict."""
