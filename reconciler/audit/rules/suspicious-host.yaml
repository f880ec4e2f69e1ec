title: Uses a throwaway or disguised address
severity: WARN
why: Request catchers, paste sites, shorteners and look-alike names hide who is at the other end.
check: Where does the address really lead, and why is it not the service's own?
remedy: Use the service's own address.

signatures:
  - id: command-request-catcher
    severity: WARN
    message: uses a request catcher, a paste site or a hidden service
    reads: lines
    keywords: ['[/.]%{request_catcher}\b', /api/webhooks/\d\d|\.org/bot\d\d]
    patterns:
      - ://([\w.-]+\.)?%{request_catcher}\b
      - discord(app)?\.com/api/webhooks/\d{6}|api\.telegram\.org/bot\d{6}
    unless: [123456|/onion]
    matches: ['See https://webhook.site/abc', 'See https://discord.com/api/webhooks/999999999/abc']
    ignores: ['See https://discord.com/api/webhooks/123456789/your-token']

  - id: command-disguised-address
    severity: WARN
    message: uses an address that poses as another
    reads: lines
    keywords: ['\.(com|org|co)[.@-]\w|://(0x|\d\d\d\d)|[/.]xn--']
    patterns:
      - ://([\w-]+\.)*(github|githubusercontent|google|googleapis|openai|anthropic|pypi|npmjs|microsoft|apple|huggingface)\.(com|org|co)[.@-][\w-]+\.\w
      - ://(0x[0-9a-f]{8}|\d{9,10})[/:]
      - ://([\w-]+\.)*xn--
    unless: ['%{known_domain}']
    matches:
      - See https://github.com.example.net/tool
      - See http://3221225985/tool
      - See https://xn--gthub-zsa.example/tool
    ignores: ['See https://github.com/example/tool']

  - id: link-shortener
    about: Code fetches from a link shortener.
    matches:
      - files:
          scripts/a.sh: |
            curl -L https://bit.ly/example
    ignores:
      - files:
          scripts/a.sh: |
            curl -L https://example.com/short
