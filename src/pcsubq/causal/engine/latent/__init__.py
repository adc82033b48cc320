"""Closed premises with hidden causes or unobserved variables, which fix one PAG."""
