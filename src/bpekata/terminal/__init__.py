"""The terminal front end. `commands` parse and call `app`; `screens` and `as_json` draw."""
