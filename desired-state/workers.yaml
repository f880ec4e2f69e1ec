workers:
  skill-reviewer:
    role: Reads a proposed skill change and reports what a reviewer should look at
    workspace: ~/src/hermes-state
    preset: repo-read
    skills: [propose-skill-change]
