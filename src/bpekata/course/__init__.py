"""The course as data: the katas and their stubs, the named mistakes, and the interview rounds."""
