"""Language models behind one small protocol, and the cache of their replies."""
