policy:
  on_drift: repair  # keep the edit in rescue/, then restore; or `hold`, to report it and leave it
  max_removals: 10  # more in one run are all held, until this is raised or --allow-removals is given
  allow_waivers: false
  revoked: []  # digests or names, removed from every host at once
