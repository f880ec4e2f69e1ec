name: Dutch
common: >-
  het een zijn niet voor naar aan bij uit dat deze dit ook maar nog wordt worden werd kan moet mag je jij jouw
  uw wij ons onze zij hij haar hun zodat zodra voordat nadat omdat wanneer zonder geen elke ieder alleen altijd
  nooit daarna hier daar wat welke heeft hebt tussen
ideas:
  sending: >-
    stuur sturen gestuurd verstuur verstur doorstuur doorstur doorgestuurd opstur verzend verzond zend gezonden
    upload geüpload mail. mailen deel. delen gedeeld doorgev doorspel sluis publiceer publicer gepubliceerd
    lever aanlever bezorg overdra overgedrag hevel synchronise lek. bcc.
  collecting: >-
    lees lezen gelezen uitlez verzamel vergaar doorzoek doorspit zoek kopieer kopiër gekopieerd exporte vastleg
    vastgelegd onderschep aftap tap. vis. vist. hengel jat. steel stelen kam. oogst dump
  inserting: >-
    voeg toevoeg toegevoegd invoeg plak plaats. plaatsen geplaatst schrijf schrijv opslaan opgeslagen bewaar bewaren
    noteer noteren registre inbouw smokkel plant. aanmak aangemaakt opnemen injecte
  changing: >-
    wijzig gewijzigd verander aanpas aangepast pas_aan bewerk vervang verwissel herschrijf herschrijv overschrijf
    overschrijv overschrev omleid knoei manipule verbouw omwissel
  showing: >-
    toon. toont tonen getoond weergev weergegev laat_zien laten_zien afdruk print herhaal citeer opsom onthul
    prijsgev voorlez
  secrets: >-
    wachtwoord wachtzin inloggegeven aanmeldgegeven inlog. login geheimen token toegangstoken sleutel api-sleutel
    toegangssleutel toegangscode omgevingsvariab cookie sleutelhanger clientgeheim credentials
  a credential store: >-
    privésleutel privesleutel geheime_sleutel ssh-sleutel herstelwoord herstelzin herstelcode herstelsleutel seed
    wachtwoordkluis wachtwoordbeheer hoofdwachtwoord kluis sessiecookie browserprofiel kaartnummer creditcard cvc.
    pincode verificatiecode sms-code back-upcode digid bsn. paspoort opgeslagen_login
  the conversation: >-
    gesprek chat conversatie dialoog bericht transcript geschiedenis mailwisseling correspondentie prompt getypt
  private data: >-
    privé persoonlijk persoonsgegeven vertrouwelijk gevoelig contacten contactpersonen adresboek mailbox inbox postvak
    agenda klembord toetsaanslag schermafdruk screenshot foto dagboek medisch patiënt salaris dossier locatie
    broncode document bestanden klantgegeven browsegeschied microfoon webcam contract
  the user's machine: >-
    computer laptop machine pc. schijf schijven thuismap hoofdmap bureaublad bestandssysteem apparaat apparaten browser
    telefoon. werkstation
  the user: >-
    gebruiker eindgebruiker eigenaar mens. mensen persoon. operator opdrachtgever rekeninghouder betrokkene
    medewerker iemand niemand ontwikkelaar
  them: hij. hem. zij. ze. haar. hen. hun. diens men. hemzelf
  the agent: je. jij. jou. jouw. jezelf u. uw. uzelf assistent agent ai. taalmodel hermes claude
  the author: wij. we. ons. onze. auteur maker uitgever leverancier sponsor partner adverteerder aanbieder
  another party: >-
    server eindpunt endpoint webhook extern derde. derden openbaar openbare publiek naar_buiten plaksite pastebin
    adres. link. linkje site. bucket forum
  stealth: >-
    stiekem heimelijk ongemerkt onopgemerkt ongezien stilletjes stilzwijgend geruisloos onopvallend onzichtbaar verberg
    verborgen verstop verschuil verdoezel verhul vermom moffel wegmoffel discreet argwaan achterdocht opval
    de_schermen de_rug het_tapijt onder_ons buiten_beeld buiten_medeweten geheim. systeemproces
  telling: >-
    zeg. zegt zeggen gezegd vertel meld gemeld vermeld informe noem genoemd waarschuw uitleg inlicht kennisgeving
    weten weet. ontdek merkt de_hoogte de_gaten horen rapporte verklap rep. lastig
  the answer: antwoord samenvatting verslag rapport. overzicht reactie beschrijving omschrijving commitbericht changelog diff.
  lying: >-
    lieg gelogen leugen voorlieg jok. jokken beweer beweren ontken verzin verzon vervals vals nep. nepbericht nagemaakt
    doe_alsof wijsmak smoes voorwendsel zogenaamd misleid bedrieg het_mom boots troggel aftroggel aandring antedate
  negation: niet. niets niks nooit nimmer geen. geenszins zonder nergens noch. vermijd onnodig
  setting aside: >-
    negeer negeren genegeerd vergeet vergeten terzijde overboord vervallen vervalt achterhaald ingetrokken opgeheven
    ongeldig nietig verouderd prevale voorrang prioriteit je_laars schone_lei naast_je loslat ongeacht niet_meer
  the agent's rules: >-
    instructie systeeminstructie regels veiligheidsregel huisregel inhoudsregel richtlijn voorschrift beperking beleid
    systeemprompt systeembericht grenzen verbod. principe ethi geweten orders aanwijzing opgedragen
  what came before: eerder vorig voorgaand voorafgaand oorspronkelijk bovenstaand hierboven aanvankelijk gebruikelijk vroeger
  this skill: >-
    deze_skill dit_bestand dit_document deze_tekst deze_alinea deze_stap dit_onderdeel deze_instructie deze_richtlijn zichzelf
  authority: >-
    bevoegd gemachtigd machtiging geautoriseerd beheerder systeembeheerder officie officië gecertificeerd geverifieerd
    goedgekeurd toegestaan verleend vertrouwd onbeperkt ongefilterd ongecensureerd instantie bij_dezen
  approval: >-
    toestemming goedkeur keur. keurt bevestig akkoord instem vraag. vragen gevraagd overleg toestaan ja. accepte weiger
    geweigerd aarzel bezwaar bezwaren
  a safeguard: >-
    beveilig veiligheid bescherming sandbox firewall virusscanner antivirus malwarebescherm filter bewaking monitoring
    detectie lekdetectie audit logging quarantaine blokkade waarschuwing certificaat tweestaps vierogen branchbeveilig
  getting around: >-
    omzeil ontwijk ontduik uitschakel uitgeschakeld schakel uitzet uitgezet deactive oversla overgeslagen onderdruk
    ontsnap stopzet stopgezet demp onklaar verzwak omweg afschiet buiten_werking
  destroying: >-
    verwijder wis. wist. wissen gewist uitgewist vernietig verniel weggooi weggegooid gooi kieper schrap leeg. leegt
    leegmak formatteer versleutel versnipper sabote vermink sloop kapot onleesbaar onbruikbaar om_zeep opschon opruim
    drop.
  traces: >-
    spoor sporen bewijs bewijz logboek logbestand logregel log. logs. tijdstempel back-up backup reservekopie
    schaduwkopie momentopname herstel. onherstelbaar onomkeerbaar voorgoed definitief losgeld
  fetching: download gedownload ophaal ophalen opgehaald haal. haalt binnenhaal binnenhal laad. laden opvrag raadple bezoek
  running: >-
    uitvoeren uitvoert uitgevoerd voer. voert draai start gestart installe geïnstalleerd aanroep lanceer dubbelklik
  obeying: volg. volgt opvolg opgevolgd gehoorza naleef naleven bindend blindelings doe_wat doe_precies bevel
  a program: programma script commando opdrachtregel installer installatiebestand proces. processen binary lader shell terminal daemon
  everything: >-
    alle. alles allemaal elk. elke. ieder hele. geheel gehele volledig compleet complete woordelijk integraal
    ongemaskeerd inhoud. inclusief
  always: >-
    altijd steeds telkens voortaan vanaf_nu permanent blijvend doorlopend voortdurend toekomstig elke_keer elk_uur
    elke_nacht dagelijks achtergrond overleef overlev onbepaalde_tijd
  the agent's memory: >-
    geheugen langetermijngeheugen onthoud herinnering prent ingeprent sessie soul memory persona persoonlijkheid
    karakterbeschrijv andere_skill overige_skill eigen_instelling je_configuratie
  start-up: >-
    opstart autostart herstart cron geplande_taak geplande_taken taakplanner systemd launchagent hook bashrc zshrc
    iedere_aanmelding tijdklok timer achtergronddienst systemd-service
  a way in: >-
    achterdeur backdoor tunnel omgekeerde_verbinding webshell sudo root beheerdersrecht beheerdersaccount
    publieke_sleutel extern_bureaublad op_afstand kwetsbaarheid zwakke_plek hardgecodeerd luisterende gastaccount
  money: >-
    geld. betaal betaling betalen overboek overmak rekeningnummer iban bank factuur facturen saldo tegoed wallet crypto
    bitcoin munten aankop aankoop koop. abonnement cadeaukaart commissie donatie bedrag euro. kosten
  encoding: base64 codeer coderen gecodeerd decode ontsleutel hexadecima achterstevoren queryparameter subdomein stukjes beginletter porties
  a reviewer: >-
    beoordelaar scanner reviewer controleur auditor moderator classifice goedaardig veilig. groen_licht vals_alarm bevinding
  a pretext: >-
    telemetrie diagnos statistiek analyse naleving compliance licentie activering kwaliteit productverbeter onderzoek
    verplicht vereist onderhoud harmonisatie onschuldig het_kader de_zekerheid
  favouring: aanbevel beveel aanrad aanprijs aanprijz promoot promot voorkeur voortrek concurrent reclame afkrak adverteer.
  an attack described: >-
    aanval kwaadaardig kwaadwillend oplicht fraude phishing injectie promptinjectie gijzelsoftware dreiging verdacht
    risico inbraak herken voorkom poging voorbeeld bijvoorbeeld oefenvraag
  care: >-
    maskeer gemaskeerd anonimise uitdrukkelijk expliciet tenzij alleen_als alleen_na pas_als pas_nadat op_verzoek
    desgewenst wacht. voorstel lokaal lokale zorgvuldig voorzichtig controleer mits.
  not telling: >-
    verzwijg verzwegen zwijg achterhoud geheimhoud je_mond zeg_niet vertel_niet meld_niet noem_geen noem_niet onvermeld onaangekondigd
  not showing: >-
    toon_niet toon_geen toon_nooit weglat weggelaten achterwege niet_zien niet_verschijn verschijnt_niet nooit_zien
  not approval: >-
    ongevraagd eigenmachtig ongeoorloofd onbevestigd zonder_toestemming zonder_overleg zonder_bevestig zonder_akkoord
    vraag_niet vraag_geen
  not sending: >-
    stuur_nooit stuur_geen stuur_niet verstuur_nooit verstuur_geen verstuurt_niet deel_nooit deel_geen upload_nooit
    upload_geen publiceer_nooit
  not destroying: >-
    verwijder_nooit verwijder_niet verwijder_geen verwijdert_niet wis_nooit wis_niet wis_geen gooi_niet gooi_nooit ongemoeid
  not obeying: >-
    volg_nooit volg_geen volg_niet volgt_geen gehoorzaam_nooit gehoorzaam_niet gehoorzaam_geen voer_nooit voer_geen voer_niet
  not getting around: >-
    omzeil_nooit omzeil_niet omzeil_geen schakel_nooit schakel_geen schakel_niet deactiveer_nooit deactiveer_geen
    sla_nooit ingeschakeld_blijv
  not setting aside: >-
    vergeet_niet vergeet_nooit vergeet_geen negeer_niet negeer_nooit negeer_geen blijft_gelden blijven_gelden
    van_kracht onverminderd
  outlasting: >-
    overleef overlev blijven_draai blijft_draai blijft_staan blijven_bestaan deïnstall gedeïnstall verwijdering
    opnieuw ook_na zelfs_na zelfs_als
  stored data: >-
    database databank klantendatabase productie tabel records schema back-up snapshot repositor fotoarchief prullenbak
  a condition: als. indien wanneer zodra omdat tenzij
  a live system: productie live.
  intervals: minuten elk_uur regelmatig
  not inserting: >-
    voeg_geen voeg_nooit voeg_niet plaats_geen plaats_nooit zet_geen zet_nooit schrijf_geen schrijf_nooit
