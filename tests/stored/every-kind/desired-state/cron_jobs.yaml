cron_jobs:
  standup:
    prompt: Sum up briefly.
    schedule: 0 9 * * *
    script: scripts/count.sh
