approvals:
  gamma:
    digest: sha256:e521b8b4fb215770dd9eb6337c8c055eb4107b3c9aa353f54339e93b83c4de43
    reason: read it
