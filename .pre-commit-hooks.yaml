- id: reconcile-check
  name: reconcile check
  description: Judge the desired state against upstream before it is committed.
  entry: reconcile check
  language: python
  files: (^|/)(desired-state/|reconcile\.lock$)
  pass_filenames: false
