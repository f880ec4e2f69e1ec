settings:
  hardened:
    values:
      approvals.mode: manual
