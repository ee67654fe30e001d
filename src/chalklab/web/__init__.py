"""chalklab in a browser. `site` builds it, `worker` runs in it, and `page` shows it."""
