version: 1

skills:
  propose-skill-change:
    local: skills/propose-skill-change
  delegate-to-workers:
    local: skills/delegate-to-workers
  dispatch-skills:
    local: skills/dispatch-skills
