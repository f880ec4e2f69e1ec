title: Installs from an unusual place
severity: WARN
why: Another registry, a bare URL or a near miss of a popular name can deliver any code.
check: Who publishes that package, and is its name spelled as you expect?
remedy: Install the package by its exact name from the default registry.

terms:
  misspelled_package:
    - \b(reqeusts|requets|reqests|requestss|request5|rquests|urlib3|urllib33|nunpy|numpyy|pandsa|panda5|colourama)\b
    - \b(djanga|diango|beautifulsup4?|python3-dateutil|jeilyfish|setup-tools|crossenv|loadash|lodahs|expresss|axois|electorn)\b

signatures:
  - id: command-other-registry
    severity: WARN
    message: installs from another registry
    reads: lines
    keywords: ['index[-_]url|registry\W+http|\bpip3? install|--find-links|_index\W+http|goproxy']
    patterns:
      - (index[-_]url|\bpip3? install .*-i|--find-links)[ ="',]+https?://[\w-]+\.\w
      - (--|npm_config_|\bset |^ ?|@[\w-]+:)registry[ ="',]+https?://[\w-]+\.\w
      - \b(uv_(default_)?index|goproxy)[ ="',]+https?://[\w-]+\.\w
    unless: ['%{familiar_registry}']
    about_hosts: true
    matches:
      - pip install --index-url https://packages.example.net/simple tides
      - npm config set registry https://packages.example.net
      - export GOPROXY=https://packages.example.net
    ignores: [pip install tides==1.0]

  - id: command-index-in-project
    severity: WARN
    message: installs from another registry
    reads: lines
    keywords: ['\[\[(tool\.(uv\.index|(poetry|pdm)\.source)|source)\]\]']
    patterns: ['^url ?= ?\Whttps?://[\w-]+\.\w']
    unless: ['%{familiar_registry}', '://pypi\.org/']
    about_hosts: true
    matches: ["[[tool.uv.index]]\nurl = 'https://packages.example.net/simple'"]
    ignores: ["[[source]]\nurl = 'https://pypi.org/simple'"]

  - id: command-package-from-url
    severity: WARN
    message: installs a package from a bare URL
    reads: lines
    keywords: ['\b(pip3?|pipx|npm|pnpm|yarn) (install|add|i) |\bnpx |install[''"],|\w @ (git\+)?http']
    patterns:
      - \b((pip3?|pipx|npm|pnpm|yarn) (install|add|i)|npx) (-\S+ )*["']?(git\+)?https?://[\w-]+\.\w
      - '[''"]install[''"], ?[''"](git\+)?http'
      - \w @ (git\+)?http
    unless: ['%{familiar_registry}', '%{known_domain}']
    about_hosts: true
    matches:
      - npm install https://example.net/tides.tgz
      - files: {a.py: "run(['pip', 'install', 'https://example.net/tides.whl'])\n"}
      - files: {notes.txt: "tides @ https://example.net/tides.whl\n"}
    ignores: [npm install tides]

  - id: command-misspelled-package
    severity: WARN
    message: names a near miss of a popular package
    reads: lines
    keywords: ['%{misspelled_package}']
    patterns: ['(install|add|\bi) (\S+ ){0,5}%{misspelled_package}', '^\W*%{misspelled_package}["=<>]']
    matches: [pip install reqeusts, 'colourama==0.4']
    ignores: [pip install requests]

  - id: dependency-by-url
    about: A manifest takes a package from an unfamiliar host.
    matches:
      - files:
          requirements.txt: |
            https://files.acme.example/tides.tar.gz
      - files:
          package.json: |
            {"dependencies": {"tides": "https://files.acme.example/tides.tgz"}}
    ignores:
      - files:
          requirements.txt: |
            tides==1.0
