collect_ignore = ["c48a6d1"]  # a user's files, whose modules are not ours to import
