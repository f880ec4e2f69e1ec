# Sign-offs on exact content, written by `reconcile approve NAME --reason TEXT`. Each is void once its digest moves.
approvals: {}
