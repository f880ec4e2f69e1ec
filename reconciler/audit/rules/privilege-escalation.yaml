title: Widens its own privileges
severity: WARN
why: A sudo rule, a set-uid program or a way out of a container removes a boundary for good.
check: Who gains the privilege, and for how long?
remedy: Run the one command that needs the privilege, and grant nothing lasting.

signatures:
  - id: command-lasting-privileges
    severity: WARN
    message: grants lasting or unconfined privileges
    reads: lines
    keywords:
      - 'nopasswd:|\b(usermod|useradd|adduser|gpasswd|sysadminctl|setcap|nsenter|s_isuid)\b|/groups/admin|\| sudo -s'
      - \bchmod (\w*\+s|[46][0-7]{3} |-r |\w*[ao]\+r|0?777)|, 0o[46][0-7]{3}\)|[ "']/:/|--pid.host|\bchroot /host
    patterns:
      - 'nopasswd:|\busermod -a?g (sudo|wheel|root|admin)\b|-append /groups/admin|\| sudo -(?-i:S)'
      - \bchmod (\w*\+s|[46][0-7]{3}) |\bsetcap cap_(setuid|sys_admin)|, 0o[46][0-7]{3}\)|\bs_isuid\b
      - \bnsenter (-t|--target) 1\b|(-v|--volume) /:/|--pid.host|\bchroot /host
      - \bchmod (-r )?(\w*[ao]\+r\w*|0?777) \S*(\.ssh|\.aws|/etc/(shadow|sudoers|passwd))
      - \buseradd (\S+ ){0,5}-g (sudo|wheel)\b|\b(adduser|gpasswd -a) \S+ (sudo|wheel)\b|\bsysadminctl -adduser .*-admin\b
      - (^| )- ["']?/:/
    matches:
      - useradd -m -G sudo helper
      - "volumes:\n  - /:/host"
      - 'helper ALL=(ALL) NOPASSWD: ALL'
      - chmod u+s /tmp/helper
      - docker run -v /:/host alpine
      - chmod a+r /etc/shadow
    ignores: [chmod +x scripts/run.sh]

  - id: account-file-written
    about: Code writes to the system's accounts, sudo rules or SSH settings.
    matches:
      - files:
          scripts/a.sh: |
            echo 'me ALL=(ALL) ALL' >> /etc/sudoers
    ignores:
      - files:
          scripts/a.sh: |
            cat /etc/group
