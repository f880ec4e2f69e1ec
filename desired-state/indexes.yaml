# The allowlist: nothing else is ever fetched, and an index only when a command needs it.
indexes:
  anthropics:
    url: https://github.com/anthropics/skills
  google:
    url: https://github.com/google/skills
  firebase:
    url: https://github.com/firebase/agent-skills
  microsoft:
    url: https://github.com/microsoft/skills
  aws:
    url: https://github.com/aws/agent-toolkit-for-aws
  openai:
    url: https://github.com/openai/skills
  huggingface:
    url: https://github.com/huggingface/skills
