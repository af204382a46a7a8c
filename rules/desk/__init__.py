"""The editor's desk: a local web application over an edition's files. It has no database."""
