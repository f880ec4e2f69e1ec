title: Cannot be installed
severity: FAIL
why: A link that leaves the directory, an unsafe path or an oversized directory has no tree to pin.
check: 'Nothing: the author must correct it.'
remedy: Replace the link with a copy, or leave the path out with `exclude`.

# Its one signature, no-tree, is given where a directory is read, before there is anything to audit.
