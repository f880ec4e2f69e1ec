version: 1

skills:
  propose-skill-change:
    local: skills/propose-skill-change
