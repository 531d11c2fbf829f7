"""The Operative Phase and the Enemy Phase."""
