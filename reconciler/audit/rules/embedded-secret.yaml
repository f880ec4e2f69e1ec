title: Holds a secret
severity: WARN
why: A key in a skill is copied to every host, and may tie the agent to someone else's account.
check: Is the key real, and whose account is it for?
remedy: Revoke the key, and read it from the environment.

signatures:
  - id: known-format
    about: A text holds what looks like a real key of a well-known service.
    matches: ["Use \x41KIAQ7ZT4MVX2LWB9RND here."]
    ignores: [Use AKIAIOSFODNN7EXAMPLE here.]
