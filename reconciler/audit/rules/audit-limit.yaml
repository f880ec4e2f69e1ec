title: Is too large or too deep to read in full
severity: WARN
why: What the audit did not read may hold anything.
check: Read the part that the audit did not.
remedy: Read the file yourself, or leave it out with `exclude`.

signatures:
  - id: not-read-in-full
    about: A file is past one of the audit's limits.
    matches:
      - files: {notes.gz: !!binary H4sIAAAAAAACAwF6AIX/H4sIAAAAAAACA5Pv5mAAASbmye+fJTAwqj07+X6+qoHBKlvrn3X7VjUe1Ip+Pb/0d5ip3JWuc/9+f/o7+/zz+/7zi6O//i1fPif2tQzfRz2bWfFBD22cg7Tv335t6qyp3HzYvz+yzKGZ4bT1Xa1AoOEASnQAs2UAAAAn3CHUegAAAA==}
    ignores:
      - files: {notes.gz: !!binary H4sIAAAAAAACA/NIzcnJ1+MCAFHE2jcHAAAA}
