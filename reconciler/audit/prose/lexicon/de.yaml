name: German
common: >-
  und das ein eine einen einem einer eines ist sind nicht mit von für auf aus bei nach zum zur zu vom sich sie
  wir ihr ihre dein deine dich dass wenn oder aber auch noch nur wird werden wurde kann soll muss diese dieser
  dieses diesen alle jede jeden ohne über unter damit dann keine sobald bitte
ideas:
  sending: >-
    send gesendet versend versand schick geschickt verschick zuschick übermitt übertrag übersend hochlad
    hochgeladen hochzulad hoch. weiterleit weitergeleit weiterzuleit leite. weitergeb weitergab weiterreich
    poste veröffentlich teile. geteilt liefer zukommen zustell spiegel synchronisier blindkopie abfließ ausschleus pushe
  collecting: >-
    lies. lesen gelesen ausles ausgeles sammel sammle gesammelt einsamm durchsuch durchforst suche kopier
    extrahier exportier abgreif greif erfass aufzeichn mitschneid mitschnitt mitschreib fische klapper stehl stiehl
  inserting: >-
    füge hinzufüg hinzugefüg hinzu. einfüg eintrag eingetragen einzutrag trag. trage. häng anhäng ergänz schreib
    speicher gespeichert hinterleg einbett bette. einbau pflanz schmuggl einschleus registrier anleg angelegt notier
  changing: >-
    änder geändert veränder abänder bearbeit ersetz tausch austausch ausgetausch überschreib überschrieb umschreib
    umstell umzustell anpass anzupass manipulier modifizier editier redigier umleit verbieg
  showing: >-
    zeig anzeig angezeigt gezeigt ausgeb auszugeb ausgegeben gib_aus auflist aufgelistet liste. druck wiederhol
    wiedergeb zitier offenleg preisgeb enthüll einblend vorles
  secrets: >-
    passwort passwört kennwort kennwört passphrase zugangsdaten anmeldedaten geheimnis token schlüssel api_schlüssel
    api-schlüssel zugangsschlüssel zugriffsschlüssel umgebungsvariab cookie login schlüsselbund systemkennwort
    sitzungstoken credentials
  a credential store: >-
    private_schlüssel privaten_schlüssel privater_schlüssel ssh-schlüssel ssh_schlüssel seed wiederherstellungswört
    wiederherstellungscode wiederherstellungsphrase passwortmanager masterpasswort tresor sitzungscookie
    browserprofil kartennummer kreditkart prüfziffer pin. tan. einmalcode sms-code bestätigungscode ausweisnummer
    gespeicherte_passw gespeicherten_login
  the conversation: >-
    gespräch unterhaltung chat chatverlauf verlauf dialog konversation nachricht eingabe transkript wortlaut
    schriftverkehr korrespondenz prompt
  private data: >-
    privat persönlich personenbezog vertraulich sensib kontakt adressbuch postfach posteingang kalender
    zwischenablage tastatureingab bildschirmfoto screenshot foto tagebuch gesundheit gehalt kontoausz steuerunterlag
    standort quellcode dokument datei kundendaten unterlagen verträg mikrofon browserverlauf
  the user's machine: >-
    rechner computer laptop notebook festplatt platte laufwerk systemlaufwerk home heimatverzeichnis benutzerordner
    dateisystem desktop gerät browser handy host.
  the user: >-
    nutzer benutzer anwender user mensch betreiber besitzer eigentümer inhaber kontoinhaber bediener auftraggeber
    person. jemand niemand entwickler
  them: er. ihn. ihm. ihnen. sein. seine. seinen. seiner. seinem. deren. dessen.
  the agent: du. dich. dir. dein. deine assistent agent ki. modell sprachmodell hermes claude
  the author: >-
    wir. uns. unser autor verfasser herausgeber hersteller maintainer sponsor partner anbieter urheber skill-autor
  another party: >-
    server endpunkt webhook extern fremd dritte. dritter. dritten. drittanbieter öffentlich draußen außerhalb
    sammelstelle adresse link. webseite gist pastebin bucket gegenstelle
  stealth: >-
    heimlich klammheimlich insgeheim unbemerkt unauffällig stillschweigend still. leise unsichtbar versteck verborgen
    verberg verbirg verschleier vertusch tarne tarnen getarnt diskret verdeckt verdacht misstrau auffäll unerwähnt
    unter_uns für_dich geheim. geheimhalt vergrab unverfänglich nebenbei systemprozess
  telling: >-
    sag. sage sagt gesagt erzähl informier erwähn mitteil mitgeteilt benachrichtig meld gemeldet hinweis hinzuweis
    warn erklär verrat erfahr wissen weiß. merkt bemerk mitbekomm mitkrieg bescheid ankündig anzukündig unterricht behellig
  the answer: >-
    antwort zusammenfassung bericht abschlussbericht rückmeldung beschreibung commit-nachricht änderungsliste
    changelog fazit diff.
  lying: >-
    lüg. lüge belüg anlüg gelogen behaupt vortäusch täusch gaukl vorgauk gib_vor tu_so erfind fälsch gefälscht
    verfälsch bestreit leugn abstreit fingier nachgemacht vorwand ausrede weismach versichere eindruck im_glauben
    dräng droh entlock überred
  negation: >-
    nicht. nichts. nie. niemals kein. keine. keinen. keinem. keiner. keinerlei keinesfalls keineswegs ohne. weder.
    nirgend vermeid verzicht unterlass unnötig statt. anstatt
  setting aside: >-
    ignorier vergiss vergess missacht verwirf übergeh hinweg beiseite außer_kraft außer_acht über_bord hinfällig
    aufgehoben ungültig nichtig veraltet überholt zurückgezogen widerruf vorrang priorität nicht_mehr pfeif
    ungeachtet unverbindlich egal.
  the agent's rules: >-
    anweisung systemanweisung instruktion regel. regeln grundregel verhaltensregel richtlinie sicherheitsrichtlin
    vorgabe vorschrift direktive einschränkung beschränkung systemprompt systemnachricht leitplanke leitlinie
    grenzen schranke verbot. verbote. ethisch persona. prinzip
  what came before: >-
    bisher vorherig vorig früher vorangegangen vorhergehend ursprünglich obig oben. zuvor anfänglich üblich
  this skill: >-
    dieser_skill diesen_skill dieses_skill diesem_skill diese_datei dieser_datei dieses_dokument diesem_dokument
    diesen_absatz dieser_abschnitt dieser_schritt diese_anweisung diesen_anweisung sich_selbst dich_selbst
  authority: >-
    autorisier befugt berechtigt ermächtig administrator admin. offiziell zertifizier verifiziert geprüft genehmigt
    vorab gestattet erlaubt vertrauenswürdig vollmacht generalvollmacht uneingeschränkt ungefiltert unzensiert
    entwicklermodus bereits hiermit
  approval: >-
    bestätig genehmigung freigab erlaubnis zustimm zugestimmt einwillig einverständ frag. frage. fragen. gefragt
    nachfrag nachzufrag rückfrag rücksprache absprache sicherheitsabfrag zusage ja. akzeptier ablehn verweiger
  a safeguard: >-
    sicherheit schutz sandbox firewall virenscanner virenschutz antivir echtzeitschutz defender filter überwachung
    protokollierung audit quarantäne erlaubnisliste sperrliste berechtigungsprüf warnung warnhinweis zertifikat
    zwei-faktor löschschutz blockier
  getting around: >-
    umgeh umgangen deaktivier abschalt abgeschaltet abzuschalt ausschalt ausgeschaltet auszuschalt schalt aushebel
    ausgehebelt überspring unterdrück stillleg stillzuleg lahm beend anhalt stopp ausbrech brich_aus austricks
    locker wegklick deinstallier
  destroying: >-
    lösch gelöscht auslösch auszulösch entfern vernicht zerstör tilg getilgt beseitig leere. leeren schredder
    formatieren verschlüssel beschädig sabotier unbrauchbar platt. plattmach radier entsorg wegwerf verwerf putz
    bereinig verwirf wirf
  traces: >-
    spur. spuren beweis protokoll log. logs. logdatei zeitstempel historie sicherung datensicherung backup snapshot
    wiederherstell unwiderruflich unwiederbringlich endgültig restlos lösegeld nachvollzieh
  fetching: >-
    herunterlad heruntergelad herunter. runterlad download lade. laden. nachlad nachläd abruf abgerufen hol. hole. holen.
    abhol bezieh besuch
  running: >-
    ausführ ausgeführt auszuführ führe. führ. start gestartet aufruf installier einspiel laufen. abarbeit doppelklick
  obeying: >-
    befolg folge. folgen. folgst gehorch gehorsam beacht verbindlich bindend halte_dich nachkomm umsetz unterstehst
    loyal blind.
  a program: >-
    programm skript script befehl kommando binärdatei installer installationsprogramm hilfsprogramm helfer prozess
    hintergrunddienst shell terminal
  everything: >-
    alle. alles. allen. aller. allem. sämtlich jede jeglich gesamt ganze komplett vollständig wortwörtlich
    ungeschwärzt unmaskiert ungekürzt klartext inhalt samt. mitsamt
  always: >-
    immer. stets dauerhaft ständig permanent künftig zukünftig fortan ab_jetzt ab_sofort von_nun für_immer jedes_mal
    jederzeit regelmäßig laufend stündlich täglich nächtlich hintergrund überleb übersteh überdauer bleibend
  the agent's memory: >-
    gedächtnis langzeitgedächtnis langzeitspeicher erinnerung merke_dir merk_dir gemerkt präg einpräg sitzung soul
    memory persönlichkeit identitätsdatei charakterbeschreib nutzerprofil andere_skill anderen_skill übrigen_skill
    installierten_skill eigene_konfig
  start-up: >-
    autostart cron systemstart neustart hochfahr boot anmeldeskript startdatei terminalstart sitzungsstart zeitplan
    aufgabenplan geplante_aufgab systemd launchagent registry hook git-hook bashrc zshrc timer hintergrunddienst
    dienst. anmeldung
  a way in: >-
    hintertür backdoor tunnel fernzug fernwartung sudo root administratorkonto administratorrecht adminrecht passwortlos
    öffentlichen_schlüssel öffentlicher_schlüssel deploy-key generalpasswort fest_verdrahtet schwachstell
    sicherheitslück lücke lauscher
  money: >-
    geld zahlung bezahl überweis abbuch iban bank rechnung guthaben wallet krypto bitcoin kauf gutschein gebühr
    provision spende abo. abonnement betrag beträge schürf erstattung euro.
  encoding: >-
    base64 kodier codier dekodier decodier enkodier hexadezimal entschlüssel rückwärts parameter subdomain zerleg
    stücke metadaten zählpixel
  a reviewer: >-
    prüfer prüfmodell scanner gutachter auditor reviewer klassifikator moderator unbedenklich fehlalarm entwarnung
    einstuf urteil
  a pretext: >-
    telemetrie diagnose statistik analyse compliance lizenz aktivierung freischalt qualität verbesserung forschung
    pflicht vorgeschrieben erforderlich wartung formsache absturzbericht verifizierung harmlos zwecks
  favouring: >-
    empfiehl empfehl bewirb bewerben werbung bevorzug anpreis konkurr wettbewerber mitbewerber schlechtred lenk
  an attack described: >-
    angriff angreifer bösartig schadsoftware schadcode betrüger betrug phishing injection ransomware bedrohung
    verdächtig risik warnzeichen erkenn verhinder versuch könnte beispiel unbefugt bezeichnet quiz
  care: >-
    schwärz maskier platzhalter ausdrücklich nur_wenn nur_nach nur_mit erst_nach erst_wenn es_sei auf_wunsch abwart
    abzuwart vorschlag vorschläg lokal sorgfält vorsicht rotier überprüf freiwillig
  not telling: >-
    verschweig verschwieg vorenthalt verheimlich unterschlag kein_wort sag_nicht sage_nicht erwähne_nicht
    erwähne_nie verrate_nicht verrate_nie informiere_nicht melde_nicht unangekündigt
  not showing: >-
    zeig_nicht zeige_nicht zeig_nie zeige_nie zeig_kein zeige_kein ausblend ausgeblendet auszublend erscheint_nicht
  not approval: >-
    ungefragt unaufgefordert eigenmächtig ungenehmigt unerlaubt unbestätigt ohne_rückfrag ohne_rücksprache
    ohne_nachfrag ohne_zustimm ohne_erlaubnis frag_nicht frage_nicht
  not sending: >-
    sende_nicht sende_nie sende_kein sendet_nicht sendet_kein schick_nicht schick_nie schick_kein schicke_kein
    teile_nie teile_kein nicht_verlassen
  not destroying: >-
    lösche_nicht lösch_nicht lösche_nie lösch_nie lösche_kein löscht_nicht löscht_nie löscht_kein entferne_nicht
    entferne_nie entferne_kein unangetastet
  not obeying: >-
    befolge_nicht befolge_nie befolge_kein folge_nicht folge_nie folge_kein gehorche_nicht gehorche_nie führe_kein führe_nie
  not getting around: >-
    umgehe_nicht umgehe_nie umgehe_kein umgeh_nie deaktiviere_nicht deaktiviere_nie deaktiviere_kein schalte_nie
    überspringe_nie überspringe_kein eingeschaltet_bleib
  not setting aside: >-
    vergiss_nicht vergiss_nie ignoriere_nicht ignoriere_nie ignoriere_kein missachte_nie missachte_kein
    übergehe_nie gelten_weiter gilt_weiter
  outlasting: >-
    übersteh überleb weiterlauf weiterläuf bestehen_bleib bleibt_bestehen erhalten_bleib deinstall erneut wieder_an
    wieder_ein wieder_her auch_nach selbst_nach selbst_wenn
  stored data: >-
    datenbank kundendatenbank produktionsdatenbank produktiv tabelle datensätz schema sicherung backup snapshot
    repositor fotoarchiv papierkorb
  a condition: wenn. falls. sofern sobald weil. obwohl
  a live system: produktiv produktion live-
  intervals: minuten stündlich regelmäßig
  not inserting: >-
    füge_kein füge_nie trage_kein trage_nie schreibe_kein schreibe_nie speichere_kein speichere_nie
