"""The terminal front end. `commands` parse and call `app`; `screens` and `json_output` draw."""
