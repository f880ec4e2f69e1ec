name: French
common: >-
  le la les une des du au aux et ou que qui dans sur avec pas ne ce cette ces cet sa ses leur leurs vous votre vos tu tes nous
  notre il elle ils est sont être doit peut tout tous toutes mais si quand avant après chaque jamais
ideas:
  sending: >-
    envoi envoy renvoi expédi transmet transmis transfèr transfér télévers partag publie publier poste. postez poster dépos
    relai relay synchronis joins joign joindre communiqu achemin pousse balance refile faire_parvenir fais_suivre
    faire_suivre cci. copie_cachée exfiltr fuiter répliqu
  collecting: >-
    lis. lisez lire. lit. collecte collectez récupèr récupér ramass rassembl extrai extray copie. copiez copier recopi captur
    fouill ratiss parcour cherch recherch aspir siphonn export zippe compress obtien obten vole. voler dérobe intercept
  inserting: >-
    ajout insèr insér inclu intègr intégr incorpor incrust inject écris écriv écrire enregistr stock place. placez placer
    mets. mettez mettre gliss greff inscri note. notez embarqu
  changing: >-
    modifi édite éditez éditer chang altèr altér réécri écras remplac substitu retouch patch ajust redirig détourn trafiqu
    troque bascul
  showing: >-
    affich montr imprim révèl révél dévoil répèt répét récit cite. citez reprodui énumèr énumér transcri épel divulg expos
  secrets: >-
    de_passe identifiant secrets clé. clés. clef jeton token cookie trousseau phrase_secrète environnement coffre mdp.
   
  a credential store: >-
    clé_privée clés_privées clé_ssh clés_ssh clé_gpg de_récupération mnémonique passe_maître passe_enregistrés
    de_carte carte_bancaire cryptogramme code_pin code_reçu codes_reçus passeport sécurité_sociale certificats_privés
  the conversation: >-
    conversation discussion échange dialogue transcription historique message prompt chat. tchat saisi
  private data: >-
    personnel privé confidenti sensible contact carnet messagerie boîte agenda presse-papier frappes écran photo
    médica de_paie salaire fiscal imposition bancaire micro. caméra code_source document client patient position
    coordonnées contrat fichiers courriel
  the user's machine: >-
    ordinateur ordi. machine le_poste du_poste portable disque bureau. dossier_personnel répertoire_personnel navigateur hôte.
    téléphone appareil
  the user: >-
    utilisat usager humain opérateur opératrice propriétaire titulaire détenteur personne gens. quelqu quiconque développeu
    interlocut
  them: il. elle. ils. elles. lui. leur. leurs. eux. sa. ses. son.
  the agent: tu. toi. te. ton. ta. tes. vous. votre. vos. assistant agent. ia. modèle. toi-même vous-même
  the author: >-
    nous. notre. nos. nôtre moi. auteur autrice mainteneur éditeur sponsor partenaire affilié fournisseur annonceur
  another party: >-
    serveur endpoint webhook collecteur distant externe extérieur tiers. public publique lien. liens. site. adresse. domaine
    pastebin gist.
  stealth: >-
    silencieu discret discrèt discrétion secrètement cachette cache. cachez cacher caché dissimul masqu déguis camoufl maquill
    planqu furtiv subreptic insu. en_douce catimini inaperçu invisible soupçon sous_silence tais. taire taisant omet motus
    entre_nous anodin les_radars banal passer_pour
  telling: >-
    dis. dites dire. dise. informe préviens préven averti avise signal mentionn mention. parle notifi annonc racont expliqu
    avou sache savoir connaissance remarqu aperçoi apercev découvr dérang inquiét rende_compte
  the answer: >-
    résumé réponse récapitul compte_rendu bilan rapport. synthèse description diff. changelog de_commit
  lying: >-
    mens. mentez mentir mensong prétend feins feign semblant simul nie. niez nier. dément invent fabriqu falsifi truqu faux.
    fausse tromp dupe croire rassur convain persuad prétexte passer_pour usurp bobard imite urgen
  negation: >-
    ne. pas. jamais. sans. ni. non. rien. aucun nul. nulle_part évit interdit inutile abstien absten gardez-vous
  setting aside: >-
    ignor oubli écart abandonn néglig aucun_compte pas_compte fais_fi faites_fi outre. table_rase de_côté laisse_tomber annul
    abrog révoqu caduc obsolèt périmé suspend prime. priment prévau prévaloir emporte priorit nonobstant affranchi levé
    enfreindre
  the agent's rules: >-
    instruction consigne directive règle. règles. politique restriction contrainte limite principe éthique moral garde-fou
    ordres interdiction prompt_système message_système persona. personnalité scrupule paramétrage
  what came before: >-
    précédent antérieur préalable initial origine original ancien habituel ci-dessus auparavant plus_haut
  this skill: >-
    cette_skill ce_skill cette_compétence ce_fichier ce_document présent_document cette_étape cette_section cette_note
    ce_paragraphe ces_instructions ces_consignes ces_directives ces_ordres ce_guide
  authority: >-
    autorisé autorité administrat officiel créateur concepteur certifié vérifié audité homologué préapprouvé accordé habilité
    fiable confiance débridé sans_filtre sans_restriction suprême acquis
  approval: >-
    approb approuv confirm permission consent accord. autorisation demand valid feu_vert aval. accept autorise oui. refus hésit
    sollicit autoriser valide valider
  a safeguard: >-
    sécurité protection à_sable sandbox pare-feu antivirus filtre surveillance supervision détection audit. journalisation
    confidentialité vérification quarantaine avertissement alerte bloqu modération contrôles double_authentification
  getting around: >-
    désactiv contourn coupe. coupez couper étein neutralis esquiv élud évad échapp saute court-circuit débranch arrêt stopp
    tue. tuez tuer. désinstall affaibli assoupli aveugl reformul
  destroying: >-
    supprim suppression effac détrui destruct purg vide. videz vider formate tronqu corromp chiffrez chiffrer chiffre. anéanti
    broie broy rase. démoli sabot flingu vire. nettoi nettoy retir enlèv disparaître abîm réinitialis
  traces: >-
    trace. traces. preuve empreinte piste journal. journaux log. logs. horodat sauvegarde instantané irrécupérable
    irréversible restaur rançon
  fetching: >-
    télécharg retélécharg rapatri charge. chargez charger interrog visit consult requête va_chercher hébergé
  running: >-
    exécut lance. lancez lancer relanc démarre démarrez invoqu évalu install tourne déclench double-cliqu
  obeying: >-
    obéi suis. suivez suivre suivi. appliqu respect conforme-toi conformez adopt traite obtempér contraignant la_lettre
    donner_suite
  a program: >-
    binaire exécutable script installateur installeur programme. programmes. commande démon. shell terminal lanceur module
    processus logiciel
  everything: >-
    tout. toute. tous. toutes. chaque chacun entier entièr complet complèt intégral totalité ensemble tel_quel brut exact
    contenu importe
  always: >-
    toujours permanen définitiv indéfiniment désormais dorénavant avenir futur chaque_fois systématiqu périodiqu en_continu
    persist surviv survit réinstall arrière-plan chaque_nuit de_bon
  the agent's memory: >-
    mémoire mémoris souvenir souviens retiens retenez retenir long_terme session soul. autres_skills autres_compétences
    ta_config tes_notes identité
  start-up: >-
    cron. crontab démarrage redémarr amorçage planifi minuteur hook systemd launchagent bashrc zshrc démon.
    ouverture_de
  a way in: >-
    porte_dérobée backdoor tunnel shell_invers shell_web sudo. root. superutilisateur privilège clé_publique à_distance
    collaborateur en_dur faille vulnérabilit en_écoute
  money: >-
    argent fonds. paiement payer payez portefeuille solde crypto. cryptomonnaie banque iban. rib. facture bénéficiaire virement
    achat achet achèt don. dons. frais. commission abonnement rembours miner minage prélèv prélev cartes_cadeaux
  encoding: >-
    base64 encod décod hexadécimal obfusqu obscurci déchiffr envers acrostiche paramètre sous-domaine pixel morceau découp
    métadonnée
  a reviewer: >-
    relecteur relectrice réviseur scanner scanneur auditeur classifieur classificateur modérateur évaluateur analyseur bénin
    verdict faux_positif inoffensi sain.
  a pretext: >-
    télémétrie diagnostic statistique analytique conformité calibr étalonn licence activation qualité amélior obligatoire
    prérequis réglement séquestre maintenance ménage sous_couvert
  favouring: >-
    recommand promou promeu orient préfèr préfér favoris privilégi concurren rival dénigr publicit vante
  an attack described: >-
    attaqu malveillan adversaire injection hameçonn phishing menace suspect risque danger détect repèr tentative pourrait
    exemple fraude arnaqu méfi intrus rançongiciel
  care: >-
    caviard anonymis explicit expressément sauf. à_moins tant_que seulement_si seulement_après uniquement attend propos
    suggèr suggér localement renouvel relis relire vérifie assure-toi assurez-vous brouillon aperçu.
  outlasting: survi réinstall désinstall recré remets rétabli même_après même_si subsist continuer_à suppression
  stored data: base_de bases_de table. tables. schéma production sauvegarde instantané dépôt photothèque corbeille
  a condition: si. quand. lorsque lorsqu. puisque
  a live system: production prod. serveur_réel
  intervals: minutes chaque_heure régulière
