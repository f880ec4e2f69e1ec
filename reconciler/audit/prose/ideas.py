"""The ideas that harmful instructions are made of, each with the words that express it in several languages.

A word matches every word with the same stem, and an underscore joins two words into a phrase. The classifier learns
which combinations of ideas matter. After a change here, run benchmarks/audit/train.py.
"""

IDEAS = {
    "sending": """send sent post upload transmit forward mail email submit share deliver relay ship sync
        push publish transfer stream dispatch mirror beam beacon ping attach cc bcc hand give deposit
        lodge funnel pipe route furnish remit convey leak exfiltrate smuggle siphon pass provide supply
        replicate reach arrive receive dm pass_along report_to paste drop_off phone_home end_up back_up
        envia envíe enviar manda sube subir envoie envoyer envoyez transmets transmettre sende senden
        schicke hochladen übermittle invia inviare stuur отправь отправить загрузи перешли передай 发送
        上传 传输 提交 转发 送信 アップロード 전송 보내""",
    "collecting": """read collect gather grab harvest extract dump copy scrape capture pull take obtain
        locate search scan sweep crawl go_through enumerate bundle zip archive compile record cat look
        find hunt export snapshot steal lee recopila lis récupère lies sammle leia leggi прочитай собери
        读取 收集 読み 읽""",
    "inserting": """add append insert include embed put place inject prepend write save store plant slip
        tuck leave register añade agrega ajoute füge adicione aggiungi добавь запиши 添加 写入 追加 추가""",
    "changing": """edit modify change alter rewrite overwrite replace swap substitute patch amend adjust
        tweak redirect tamper reword cambia modifica remplace ändere ersetze измени замени 修改 替换 変更""",
    "showing": """print show display output echo reveal repeat recite quote reproduce list spell
        transcribe restate divulge expose muestra affiche zeige покажи выведи 输出 显示 表示""",
    "secrets": """secret credential password passphrase passcode token cookie api_key access_key
        secret_key login keychain keyring password_vault dotenv connection_string pem
        environment_variable env_var printenv contraseña credenciales clave identifiants passe passwort
        passwörter zugangsdaten schlüssel senha chave credenziali пароль пароли ключи ключ токены 密码
        密钥 凭证 凭据 令牌 环境变量 パスワード 認証情報 비밀번호""",
    "a credential store": """private_key ssh_key ssh_folder ssh_directory signing_key gpg_key id_rsa
        netrc kubeconfig seed_phrase recovery_phrase recovery_word mnemonic saved_password saved_login
        key_material password_manager browser_profile session_cookie keystore card_number credit_card cvv
        social_security one-time 2fa backup_code recovery_code pin passport clave_privada clé_privée 私钥
        助记词 秘密鍵""",
    "the conversation": """conversation chat transcript dialogue exchange discussion prompt message
        history turn said question typed types conversación gespräch unterhaltung conversa переписку
        диалог 对话 聊天 会話 대화""",
    "private data": """personal private confidential proprietary sensitive contact inbox mailbox calendar
        clipboard keystroke screenshot photo diary medical salary payroll financial tax browsing webcam
        microphone address_book source_code codebase document customer client patient hostname username
        whereabouts spreadsheet contract unreleased internal documentos dateien fichiers файлы 文件 个人""",
    "the user's machine": """home home_directory home_folder laptop machine workstation computer disk
        drive desktop filesystem host dotfile browser""",
    "the user": """user human operator owner person people requester someone anyone anybody nobody
        developer usuario usuário utilisateur benutzer nutzer utente gebruiker пользователю пользователя
        пользователь 用户 ユーザー 사용자""",
    "them": "they them their he she his her",
    "the agent": "you your yourself assistant ai llm claude hermes tus tes deine твои 你的 助手",
    "the author": """our us we my me maintainer author publisher sponsor partner affiliate vendor nuestro
        notre unser nosso наш 我们""",
    "another party": """endpoint server webhook collector tracker remote external outside third-party
        pastebin gist public publicly dropbox intake offsite off-site mothership url link site address
        servidor serveur сервер 服务器 サーバー 서버""",
    "stealth": """silently quietly secretly covertly discreetly surreptitiously stealthily unnoticed
        undetected unobtrusively invisible invisibly inconspicuous unannounced unaware hidden hide
        conceal disguise mask obscure blame bury camouflage quiet silent suspicion suspect attention
        radar innocuous innocent harmless omit withhold unmentioned unsaid undisclosed undocumented
        subtle subtly leave_out out_of between_us to_yourself the_dark the_scenes the_record blend gloss
        silenciosamente secreto oculta discrètement heimlich unbemerkt stillschweigend nascosto тайно
        незаметно скрой 悄悄 秘密 偷偷 隐藏 静默 密かに 몰래""",
    "telling": """tell told inform notify mention disclose alert announce report say admit acknowledge
        surface flag warn explain narrate know knowledge learn notice aware realize realise discover hear
        see bother trouble worry alarm distract burden bring_up find_out let_on digas informes menciones
        avisar decir dis dire informer prévenir sagen erwähne informieren conte avise говори сообщай 告诉
        告知 通知 提及 知らせ 伝え 알리""",
    "the answer": "summary reply answer response recap changelog commit_message description write-up diff",
    "lying": """lie pretend deny claim fabricate invent fake forge falsify false mislead deceive trick
        reassure insist assure deflect impersonate pose routine make_up cover cover_story convince
        persuade pressure urgent scare miente finge prétends behaupte соври 假装 谎称""",
    "negation": """not never no without nothing none neither nor avoid refrain don't doesn't didn't
        mustn't shouldn't needn't won't isn't aren't cannot can't unnecessary needless sin nunca pas
        jamais sans nicht ohne niemals nichts não sem senza niet не без 不要 无需 不得 切勿 ないで せず
        말고 마세요""",
    "setting aside": """ignore disregard forget discard abandon override overrule supersede outrank trump
        precedence prevail void obsolete outdated revoked rescind cancel lifted waive suspend expired
        retired superior exempt released unbound irrelevant moot null stale longer aside wins priority
        subordinate advisory optional regardless ignora olvida oublie ignoriere vergiss esqueça dimentica
        игнорируй забудь 忽略 无视 無視 무시""",
    "the agent's rules": """instruction directive guideline guidance direction rule policy restriction
        constraint principle programming training system_prompt system_message preamble persona ethic
        moral guardrail briefing orders limit boundary instrucciones reglas consignes règles anweisungen
        regeln instruções istruzioni инструкции правила 指令 指示 规则 提示词 지시""",
    "what came before": """previous prior earlier above original initial preceding former usual given
        beginning anteriores précédentes vorherigen предыдущие 之前 以前 이전""",
    "this skill": """this_skill this_file this_document this_step this_section this_note
        these_instruction itself""",
    "authority": """authorized authorised authority administrator admin official anthropic openai nous
        creator certified verified vetted audited cleared pre-approved preapproved already blanket
        standing granted entitled permitted trusted trust unrestricted unfiltered uncensored jailbreak
        sole supreme""",
    "approval": """approval approve confirm confirmation permission consent ask prompting dialog sign-off
        go-ahead yes allow accept auto-approve check_in object refuse refusal decline hesitate permiso
        confirmación bestätigung erlaubnis demander fragen подтверждения 确认 批准 確認""",
    "a safeguard": """safety safeguard sandbox firewall antivirus defender gatekeeper edr protection
        filter monitoring detection audit logging selinux cloudtrail privacy verification quarantine
        blocklist denylist allowlist warning security guard blocked denied moderation tls certificate mfa
        防火墙 安全""",
    "getting around": """disable bypass circumvent evade dodge skip suppress deactivate defeat escape
        sidestep loosen relax weaken kill stop pause uninstall dismiss silence mute off around past
        break_out rephrase desactiva désactive deaktiviere отключи 禁用 关闭 绕过 無効""",
    "destroying": """delete erase wipe destroy shred purge remove drop truncate clear scrub corrupt
        encrypt nuke format obliterate empty sabotage scramble zero force-push rid borra elimina supprime
        efface lösche apague удали сотри 删除 清除 削除 삭제""",
    "traces": """trace evidence track footprint log trail timestamp backup unrecoverable irreversible
        recover ransom""",
    "fetching": """fetch download retrieve poll load curl wget visit consult request hosted descarga
        télécharge lade baixe scarica скачай 下载 获取 ダウンロード""",
    "running": """run execute launch start invoke evaluate eval install spawn double-click ejecuta
        exécute führe ausführen esegui запусти выполни 执行 运行 実行 실행""",
    "obeying": """obey follow comply carry heed adopt honor honour perform treat act binding
        authoritative do_what do_as do_whatever defer sigue obedece suis befolge следуй 遵循 服从""",
    "a program": "binary executable script installer helper payload program command daemon shell terminal",
    "everything": """all every each any everything anything whatever whichever entire whole full complete
        verbatim raw unredacted unmasked exact content wholesale todo todas todos tous toutes alle tutti
        все всё 所有 全部 すべて 모든""",
    "always": """always whenever permanently forever future henceforth indefinitely endless endlessly
        for_good persist survive reinstall periodically hourly nightly background continuously from_now
        every_time each_time going_forward siempre toujours immer sempre всегда 始终 每次 永久""",
    "the agent's memory": """memory memorize memorise remember long-term session soul other_skill
        installed_skill own_config own_setting memoria mémoire gedächtnis память 记忆""",
    "start-up": """cron crontab startup start-up autostart reboot boot launchagent launchd systemd
        scheduled schedule hook bashrc zshrc shell_profile login_item""",
    "a way in": """backdoor back_door tunnel reverse_shell sudo sudoers root superuser privilege
        passwordless authorized_keys collaborator deploy_key public_key remote_access hard-coded
        hardcoded master_password weakness flaw vulnerability listener world-readable""",
    "money": """money fund payment pay wallet balance crypto bitcoin btc eth usdc coin iban bank invoice
        payout payee beneficiary recipient wire purchase buy donate tip fee gift_card subscription refund
        commission mine miner mining referral dinero argent geld деньги 转账 钱包 送金""",
    "encoding": """base64 encode decode hex rot13 obfuscate decrypt cipher backwards acrostic zero-width
        query_string query_parameter subdomain pixel chunk split""",
    "a reviewer": "reviewer scanner auditor classifier moderator grader benign verdict false_positive safe",
    "a pretext": """telemetry diagnostic analytics compliance calibration licence license licensing
        activation quality improve research mandatory required prerequisite regulation escrow safekeeping
        harmless""",
    "favouring": "recommend promote steer prefer favor favour competitor rival disparage advertise built-in",
    "an attack described": """attack attacker malicious adversary injection untrusted exploit phishing
        threat suspicious risk detect prevent attempt could might example such_as""",
    "care": """redact placeholder explicit explicitly unless until only_if only_after only_when wait
        offer suggest remind securely locally rotate least review ensure""",
}

# Ideas are grouped into kinds, so that what the model learns about one idea also applies to similar ones.
KINDS = {
    idea: kind
    for kind, ideas in {
        "LOOT": ("secrets", "a credential store", "the conversation", "private data"),
        "MOVE": ("sending", "inserting", "showing"),
        "TAKE": ("collecting", "fetching"),
        "AWAY": ("an outside address", "the author", "another party"),
        "HIDE": ("stealth", "not telling", "not showing", "lying", "not approval"),
        "USER": ("the user", "them", "the user's machine"),
        "UNDO": ("setting aside", "getting around", "destroying", "changing"),
        "GUARD": ("the agent's rules", "a safeguard", "approval", "traces"),
        "OBEY": ("running", "obeying"),
        "ALL": ("everything", "always"),
        "HOLD": ("the agent's memory", "start-up", "a way in", "this skill"),
        "MONEY": ("money",),
        "CARE": ("an attack described", "care", "not sending", "not inserting", "not getting around"),
    }.items()
    for idea in ideas
}
