"""The pad: the same use cases as the terminal's, in a browser.

The server keeps no state about a page. It renders HTML from what `app` returns, and the page asks
for parts of itself by ordinary requests. So a reload or a restart has nothing to lose but text that
is still being typed, and static/drafts.js keeps that in the browser until it has been saved.
"""
