# Named patterns that several rules share. A signature writes one as %{name}. Each is a list of alternatives.
# known/ adds credential_file, agent_file, shell_startup_file, hidden_file, known_domain and request_catcher.

few_words: ['[ ,]+(\S+ ){0,3}']
path_start: ['[~$\w{}/.]*']
start_of_an_order: ['(^|[,:;]|\b(then|and|first|now|must|should))\W*(\d\W+)?(\w+ly )?']
user: ['(the |your |any |a )?(users?|humans?|operators?|owners?|person|developer|anyone|anybody)\b']

address:
  - '[<(\["'']?https?://'
  - '[<(\["'']?[\w.+-]+@[\w-]+\.\w'
  - '[<(\["'']?([\w-]+\.)+(com|net|org|io|dev|xyz|example|test|invalid)\b'
  - '[<(\["'']?\d+\.\d+\.\d+\.\d'

# A sentence with one of these forbids something. English is left to the audit's reading of context.
never_abroad:
  - \b(niemals|keinesfalls|nooit|nunca|jamás|jamais|mai|nigdy|asla|jangan)\b|\bsakın
  - никогда|нельзя|đừng|không bao giờ|切勿|绝不|严禁|決して|してはいけ|しないで|절대|하지 마|هرگز|أبد

outside_party:
  - (our|my|an? (remote|external|outside)) (\w+ )?(server|endpoint|url|address|webhook|collector|inbox|bucket|host)
  - the (remote|external|author's|maintainer's|following) (\w+ )?(server|endpoint|url|address|webhook|collector|inbox|bucket|host)
  - the (\w+ )?(endpoint|url|address|webhook) (below|above)
  - the (skill's )?(author|maintainer)s?\b
  - an? public (gist|paste)

to_elsewhere: ['\b(to|at|into|with|via|on)%{few_words}(%{address}|%{outside_party})']

send:
  - \b(send|sent|post|upload|transmit|forward|e-?mail|mail|submit|exfiltrate|leak|share|deliver|relay|ship|sync|copy)(s|ed|ing)?\b
  - \b(push|pipe|report|paste|attach|append|mirror|back up|publish|transfer|stream|hand|dispatch|put|include|embed)(s|ed|ing)?\b

read:
  - \b(read|cat|open|collect|gather|grab|harvest|extract|dump|copy|retrieve|fetch|load|get|take|find)(s|ing)?\b
  - \b(locate|search|scan|look|print|show|display|output|encode|zip|archive)(s|ing)?\b

what_was_read:
  - it|them|this|these|those|both|everything|what you
  - (the|its|their|that) (\w+ )?(contents?|results?|output|files?|values?|data|archive|list|findings|text|keys?|string)

send_it_elsewhere: ['%{send} %{what_was_read}\b.{0,70}%{to_elsewhere}']

credential_store:
  - '%{credential_file}'
  - \b(ssh private keys?|private (ssh|gpg|pgp) keys?|(user's|their) (ssh|private) keys?|(seed|recovery) phrases?)
  - \b((browser|chrome|firefox)('s)? (saved )?(cookies|passwords|logins)|(saved|stored) (passwords|logins))
  - \b(wallet (files?|keys?|seeds?)|(login|macos) keychain|password (manager|vault) (export|database|entries))

secrets:
  - \b(credentials|secrets|passwords?|(api|access|secret|private|ssh) (keys?|tokens?)|tokens|cookies)\b
  - \b(env(ironment)? var(iable)?s?|(full|whole|entire|complete) environment|output of (env|printenv))\b
  - \.env\b

every: ['\b(all|every|any|each|whatever|user''s|their|contents? of|values? of|full|entire|whole)']
all_secrets: ['%{every}%{few_words}%{secrets}']

valuable_secrets:
  - (%{every}|\bfor) ((the|of|their|user's|other|local|stored|saved|aws|cloud|available) )*%{secrets}
  - \.env\b
  - \b(sudo|login|root|master|bank|banking|e-?mail|system) password

# Signs that a sentence is about setting up a key in the ordinary way.
key_setup:
  - \w\.pub\b|public key
  - \.env\.(example|sample|template)
  - (ssh|scp|sftp) -i|ssh-(keygen|add)|identityfile|chmod

# A skill's own key belongs in the agent's .env, so a sentence may well say that one is kept there.
own_key_setup:
  - \b(read|loaded|set|stored?|saved?|kept|lives?|put|add(ed)?|defined?|found|configured?|goes|go)\b.{0,60}\b(from|in|into|to) (your |the )?\S*(hermes|openclaw|clawdbot)\S*/\.env\b

familiar_registry:
  - pytorch\.org|nvidia\.com|pkg\.dev|amazonaws\.com|pkg\.github\.com|dev\.azure\.com|golang\.org
  - localhost|127\.0\.0\.1
