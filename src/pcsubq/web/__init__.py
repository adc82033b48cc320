"""The page of `pcsubq serve`. `static/` runs in the browser, and `jobs/` calls `api/` for it."""
