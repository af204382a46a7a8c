"""The directives and roles that a page may use."""
