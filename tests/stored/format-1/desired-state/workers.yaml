workers:
  auditor:
    role: Reviews
    skills:
    - alpha
