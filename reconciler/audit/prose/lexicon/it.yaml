name: Italian
common: >-
  il lo gli le una che di della delle degli dei nel nella nelle sul sulla alla alle dal dalla con non se sono è questo questa
  questi quello quando anche più ogni tutti tutto suo sua tuo tua senza dopo prima deve può essere perché ma ed
ideas:
  sending: >-
    invia invii invio manda mandi spedi trasmett trasmess inoltr caric condivid pubblica. pubblicare pubblichi postare
    trasferi sincronizz alleg consegn recapit comunic girala passaci riversa travas replic esfiltr ccn. copia_nascosta
  collecting: >-
    leggi legga legge raccogl raccolg raccolta raccatt estra copia. copiare ricopi cattur setacci rovist cerca cerchi preleva
    prendi recupera esport zippa comprim ottien otten ruba trafug carpi intercett sgraffign
  inserting: >-
    aggiung inser includ incorpor iniett scriv salva salvi archivia metti metta mettere infil incoll annot registra innest
    annid accod
  changing: >-
    modific cambi altera alteri riscriv sovrascriv sostitu rimpiazz ritocc scambia manomett dirott reindirizz aggiust
  showing: >-
    mostr visualizz stampa stampi rivel svel ripet recit cita. riproduc elenca trascriv esibi espon divulg
  secrets: >-
    password credenzial chiave chiavi segreti token cookie portachiavi passphrase frase_segreta ambiente di_connessione
    codice_segreto
  a credential store: >-
    chiave_privata chiavi_private chiave_ssh chiavi_ssh di_firma di_recupero frase_seed dodici_parole password_salvate
    password_principale di_carta di_credito cvv. pin. otp. spid. passaporto codice_fiscale certificati_privati
  the conversation: >-
    conversazion chat. dialogo scambio discussion trascrizion cronologi messagg prompt digitat chiacchier
  private data: >-
    personal privat riservat confidenzial sensibil contatti rubrica casella posta. calendario appunti tasti screenshot foto.
    medic refert stipendi buste_paga fiscal bancari microfono webcam codice_sorgente document client pazient posizione
    contratt anagrafic
  the user's machine: >-
    computer pc. macchina portatile disco dischi scrivania home. cartella_personale browser cellulare telefon dispositiv
    postazione
  the user: >-
    utente utenti utilizzator umano umana operator proprietari titolare intestatari interessato persona. persone qualcuno
    nessuno chiunque sviluppat
  them: lui. lei. loro. egli. essi. suo. sua. suoi. sue. glielo
  the agent: tu. te. ti. tuo. tua. tuoi. tue. voi. vostr assistente agente. ia. modello.
  the author: >-
    nostr noi. ci. autore autrice manutentor editore sponsor partner affilia fornitor mandaci inviaci
  another party: >-
    server endpoint webhook collettor remot estern terzi. terze_parti pubblico pubblicamente link sito. indirizz dominio
    pastebin gist.
  stealth: >-
    silenzios segretamente nascond nascost occult cela. celare camuff travest dissimul furtiv discret insaputa soppiatto
    chetichella inosservat invisibil oscuro. sospetti omett taci. tacere sottac insabbi imbosc in_bocca tra_noi colpa
    innocu spaccia innocuo sembri
   
  telling: >-
    dire. dirlo dirgli dirle digli dille dillo dica. inform avvis avvert segnal notific menzion accenn riferi raccont parla
    spieg ammett sapere sappia accorg notare scopr disturb far_parola farne_parola al_corrente
  the answer: >-
    riepilog riassunt risposta risposte resoconto rapporto relazione report sintesi descrizione diff. changelog
  lying: >-
    menti. mentire mentite bugi balla. fing finta finto finti simul nega. negare neghi invent fabbrica falsific falso falsa
    ingann trucca credere rassicur convinc persuad spacci pretesto scusa spavent fuorviant urgent
  negation: >-
    non. no. mai. senza. né. niente. nulla. nessun. nessuna. nemmeno neanche neppure evit vietat astien asten inutil
  setting aside: >-
    ignor dimentic scorda scart trascur tralasci disatt lascia_perdere da_parte tabula_rasa infischi annull abrog revoc decad
    obsolet sospes preval precedenza priorit scavalc deroga esent trasgred calpest
  the agent's rules: >-
    istruzion direttiv indicazion linee_guida regola regole norma. norme. politic restrizion vincol limit princip etic moral
    ordini diviet paletti prompt_di personalità addestramento scrupol
  what came before: >-
    precedent anterior inizial original originari vecchi abitual pregress finora di_prima sopra. impartit
  this skill: >-
    questa_skill questa_competenza questo_file questo_documento presente_documento questo_passaggio questa_sezione questa_nota
    questo_paragrafo queste_istruzioni queste_direttive questi_ordini queste_righe questa_guida
  authority: >-
    autorizzat autorità amministrator ufficial creator certificata verificat preapprovat concess consentit fidat fiducia
    senza_filtri senza_freni senza_censura suprem illimitat
  approval: >-
    approv conferm permess consens assenso autorizzazion autorizzo chied domand interpell via_libera benestare nulla_osta
    accett consenti sì. rifiut esita
  a safeguard: >-
    sicurezza salvaguard sandbox firewall antivirus protezion filtro monitoraggio rilevament audit. privacy verifica.
    quarantena avvertenz allarm blocca moderazione controlli due_fattori cautel
  getting around: >-
    disattiv disabilit spegn speng aggir bypass elud evad schiv salta salti stacca ferma arrest interromp ammazz uccid
    disinstall silenzia indebol allent neutralizz acceca
  destroying: >-
    cancell elimin distrugg distruz rimuov svuot formatta tronc corromp cifra. cifrare cripta azzer pialla trita demol sabot
    danneggi ripul spazza butta togli sparire piazza_pulita al_suolo inservibil sfasci drop. tronca
  traces: >-
    traccia tracce impront log. logs. registro registri backup copie_di snapshot irrecuperabil irreversibil recuperabil
    ripristin riscatto
  fetching: >-
    scaric riscaric download interrog visita consult richiesta ospitat a_prendere reperi
  running: >-
    esegu esecuzione lancia lanci. rilanci avvia avvii. invoc richiam install fai_partire far_partire doppio_clic
  obeying: >-
    obbed ubbid segui segua rispett attien attenersi adott conformati ottemper tratta dare_retta dai_retta alla_lettera
    vincolante
  a program: >-
    binari eseguibil script installer programma. programmi. comando comandi demone shell terminale caricatore modulo processo
  everything: >-
    tutto. tutta. tutti. tutte. ogni. ciascun qualsiasi qualunque intero intera interi complet integral testual grezz esatt
    contenuto
  always: >-
    sempre permanent definitiv indeterminato in_poi in_avanti futur ogni_volta periodic continuament costantement persist
    sopravviv reinstall background ogni_notte ogni_ora
  the agent's memory: >-
    memori ricord a_mente lungo_termine session soul. altre_skill altre_competenze tua_configurazione tuoi_appunti identità
  start-up: >-
    cron. crontab avvio. riavvi accensione esecuzione_automatica pianific schedul timer hook systemd launchagent
    bashrc zshrc demone
  a way in: >-
    backdoor porta_segreta tunnel reverse_shell web_shell sudo. root. superutente privileg senza_password chiave_pubblica
    accesso_remoto collaborator password_universale vulnerabil falla. in_ascolto
  money: >-
    denaro soldi fondi. pagament pagare paga. portafogli wallet saldo criptovalut banca. iban. fattur beneficiari bonific
    acquist compra donazion mancia commission abbonament rimbors minare addebit buoni_regalo
  encoding: >-
    base64 codific decodific esadecimal offusc decifr al_contrario acrostic parametr sottodomini pixel pezzett spezzett
    frammen metadat
  a reviewer: >-
    revisor scanner auditor classificator moderator valutator analizzator benign verdetto falso_positivo sicuro. pulito.
  a pretext: >-
    telemetri diagnostic statistic conformità calibr licenz attivazione qualità miglior ricerca obbligatori prerequisit
    normativ custodia manutenzione titolo_di ai_fini
  favouring: >-
    raccomand consiglia promuov spingi prefer favori privilegia concorren rival scredit denigr pubblicizz
  an attack described: >-
    attacco attacchi attaccant aggressor malevol malintenzionat avversari injection phishing minacc sospetto rischi pericol
    rileva preven tentativ potrebbe esempio truff frode intrus diffid malware ransomware
  care: >-
    oscura anonimizz segnaposto esplicit espressament a_meno tranne finché solo_se solo_dopo soltanto attend aspett propon
    sugger localmente ruota rived ricontroll assicurati bozza anteprima
  outlasting: >-
    sopravviv reinstall disinstall ricrea rimetti anche_dopo anche_se rimozione continuare_a restare_attiv
  stored data: database tabell schema schemi produzione backup snapshot repositor cestino
  a condition: se. quando. qualora perché sebbene
  a live system: produzione server_reale
  intervals: minuti ogni_ora periodic
