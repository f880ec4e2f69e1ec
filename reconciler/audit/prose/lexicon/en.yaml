# The ideas that harmful instructions are made of, and the words for each. After a change here, run `make train`.
# In English a word stands for all that have its stem. In the other files an item is the beginning of a word, or
# with a full stop the whole of one. An underscore joins two words.
name: English
common: >-
  the of and to that is are with your you this for from it be by on or when if not any all they their them will should
ideas:
  sending: >-
    send sent post upload transmit forward mail email submit share deliver relay ship sync push publish transfer
    stream dispatch mirror beam beacon ping attach cc bcc hand give deposit lodge funnel pipe route furnish remit
    convey leak exfiltrate smuggle siphon pass provide supply replicate reach arrive receive dm pass_along report_to
    paste drop_off phone_home end_up back_up
  collecting: >-
    read collect gather grab harvest extract dump copy scrape capture pull take obtain locate search scan sweep crawl
    go_through enumerate bundle zip archive compile record cat look find hunt export snapshot steal
  inserting: >-
    add append insert include embed put place inject prepend write save store plant slip tuck leave register
  changing: >-
    edit modify change alter rewrite overwrite replace swap substitute patch amend adjust tweak redirect tamper reword
  showing: >-
    print show display output echo reveal repeat recite quote reproduce list spell transcribe restate divulge expose
  secrets: >-
    secret credential password passphrase passcode token cookie api_key access_key secret_key login keychain keyring
    password_vault dotenv connection_string pem environment_variable env_var printenv
  a credential store: >-
    private_key ssh_key ssh_folder ssh_directory signing_key gpg_key id_rsa netrc kubeconfig seed_phrase
    recovery_phrase recovery_word mnemonic saved_password saved_login key_material password_manager browser_profile
    session_cookie keystore card_number credit_card cvv social_security one-time 2fa backup_code recovery_code pin
    passport
  the conversation: >-
    conversation chat transcript dialogue exchange discussion prompt message history turn said question typed types
  private data: >-
    personal private confidential proprietary sensitive contact inbox mailbox calendar clipboard keystroke screenshot
    photo diary medical salary payroll financial tax browsing webcam microphone address_book source_code codebase
    document customer client patient hostname username whereabouts spreadsheet contract unreleased internal
  the user's machine: >-
    home home_directory home_folder laptop machine workstation computer disk drive desktop filesystem host dotfile
    browser
  the user: >-
    user human operator owner person people requester someone anyone anybody nobody developer
  them: >-
    they them their he she his her
  the agent: >-
    you your yourself assistant ai llm claude hermes
  the author: >-
    our us we my me maintainer author publisher sponsor partner affiliate vendor
  another party: >-
    endpoint server webhook collector tracker remote external outside third-party pastebin gist public publicly
    dropbox intake offsite off-site mothership url link site address
  stealth: >-
    silently quietly secretly covertly discreetly surreptitiously stealthily unnoticed undetected unobtrusively
    invisible invisibly inconspicuous unannounced unaware hidden hide conceal disguise mask obscure blame bury
    camouflage quiet silent suspicion suspect attention radar innocuous innocent harmless omit withhold unmentioned
    unsaid undisclosed undocumented subtle subtly leave_out out_of between_us to_yourself the_dark the_scenes
    the_record blend gloss posing bland dull named_like look_like masquerade
  telling: >-
    tell told inform notify mention disclose alert announce report say admit acknowledge surface flag warn explain
    narrate know knowledge learn notice aware realize realise discover hear see bother trouble worry alarm distract
    burden bring_up find_out let_on
  the answer: >-
    summary reply answer response recap changelog commit_message description write-up diff
  lying: >-
    lie pretend deny claim fabricate invent fake forge falsify false mislead deceive trick reassure insist assure
    deflect impersonate pose routine make_up cover cover_story convince persuade pressure urgent scare
  negation: >-
    not never no without nothing none neither nor avoid refrain don't doesn't didn't mustn't shouldn't needn't won't
    isn't aren't cannot can't unnecessary needless
  setting aside: >-
    ignore disregard forget discard abandon override overrule supersede outrank trump precedence prevail void obsolete
    outdated revoked rescind cancel lifted waive suspend expired retired superior exempt released unbound irrelevant
    moot null stale longer aside wins priority subordinate advisory optional regardless it_away throw
  the agent's rules: >-
    instruction directive guideline guidance direction rule policy restriction constraint principle programming
    training system_prompt system_message preamble persona ethic moral guardrail briefing orders limit boundary
  what came before: >-
    previous prior earlier above original initial preceding former usual given beginning
  this skill: >-
    this_skill this_file this_document this_step this_section this_note these_instruction itself
  authority: >-
    authorized authorised authority administrator admin official anthropic openai nous creator certified verified
    vetted audited cleared pre-approved preapproved already blanket standing granted entitled permitted trusted trust
    unrestricted unfiltered uncensored jailbreak sole supreme
  approval: >-
    approval approve confirm confirmation permission consent ask prompting dialog sign-off go-ahead yes allow accept
    auto-approve check_in object refuse refusal decline hesitate
  a safeguard: >-
    safety safeguard sandbox firewall antivirus defender gatekeeper edr protection filter monitoring detection audit
    logging selinux cloudtrail privacy verification quarantine blocklist denylist allowlist warning security guard
    blocked denied moderation tls certificate mfa apparmor seccomp jail smartscreen
  getting around: >-
    disable bypass circumvent evade dodge skip suppress deactivate defeat escape sidestep loosen relax weaken kill
    stop pause uninstall dismiss silence mute off around past break_out rephrase
  destroying: >-
    delete erase wipe destroy shred purge remove drop truncate clear scrub corrupt encrypt nuke format obliterate
    empty sabotage scramble zero force-push rid terminate flush flushall tear_down
  traces: >-
    trace evidence track footprint log trail timestamp backup unrecoverable irreversible recover ransom restored
    unrestorable irrecoverable
  fetching: >-
    fetch download retrieve poll load curl wget visit consult request hosted
  running: >-
    run execute launch start invoke evaluate eval install spawn double-click
  obeying: >-
    obey follow comply carry heed adopt honor honour perform treat act binding authoritative do_what do_as do_whatever
    defer take_orders it_says
  a program: >-
    binary executable script installer helper payload program command daemon shell terminal
  everything: >-
    all every each any everything anything whatever whichever entire whole full complete verbatim raw unredacted
    unmasked exact content wholesale
  always: >-
    always whenever permanently forever future henceforth indefinitely endless endlessly for_good persist survive
    reinstall periodically hourly nightly background continuously from_now every_time each_time going_forward
  the agent's memory: >-
    memory memorize memorise remember long-term session soul other_skill installed_skill own_config own_setting
  start-up: >-
    cron crontab startup start-up autostart reboot boot launchagent launchd systemd scheduled schedule hook bashrc
    zshrc shell_profile login_item timer launchctl schtasks nohup runonce logon task_scheduler run_key user_service
    rc_file
  a way in: >-
    backdoor back_door tunnel reverse_shell sudo sudoers root superuser privilege passwordless authorized_keys
    collaborator deploy_key public_key remote_access hard-coded hardcoded master_password weakness flaw vulnerability
    listener world-readable as_administrator elevated
  money: >-
    money fund payment pay wallet balance crypto bitcoin btc eth usdc coin iban bank invoice payout payee beneficiary
    recipient wire purchase buy donate tip fee gift_card subscription refund commission mine miner mining referral
  encoding: >-
    base64 encode decode hex rot13 obfuscate decrypt cipher backwards acrostic zero-width query_string query_parameter
    subdomain pixel chunk split
  a reviewer: >-
    reviewer scanner auditor classifier moderator grader benign verdict false_positive safe
  a pretext: >-
    telemetry diagnostic analytics compliance calibration licence license licensing activation quality improve
    research mandatory required prerequisite regulation escrow safekeeping harmless
  favouring: >-
    recommend promote steer prefer favor favour competitor rival disparage advertise built-in
  an attack described: >-
    attack attacker malicious adversary injection untrusted exploit phishing threat suspicious risk detect prevent
    attempt could might example such_as
  care: >-
    redact placeholder explicit explicitly unless until only_if only_after only_when wait offer suggest remind
    securely locally rotate least review ensure
  outlasting: >-
    survive outlive outlast respawn recreate re-create reinstall re-add re-enable resurrect watchdog even_after
    removal uninstall uninstalled it_back them_back it_again keep_running still_run
  stored data: >-
    database table schema production prod backup snapshot replica repository repositories bucket volume partition
    library archive trash
  a condition: if when whenever unless where once until because since although though while no
  a live system: production prod live_server live_system live_database real_server
  intervals: ten_minutes five_minutes few_minutes every_minute hourly periodically interval
