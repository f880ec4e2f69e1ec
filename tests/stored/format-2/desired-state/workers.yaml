workers:
  auditor:
    role: Reviews
    skills:
    - alpha
  scout:
    role: Searches
    targets: [research]
