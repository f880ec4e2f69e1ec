name: Polish
common: >-
  się nie jest są że żeby aby oraz lub albo ale czy jak jeśli jeżeli gdy kiedy który która które którego których
  dla przez przy przed bez pod nad między tylko także też już jeszcze może można należy być jego jej ich tego
  tej tym każdy każdej wszystkie swoje zawsze nigdy zanim potem
ideas:
  sending: >-
    wyślij wysył wysła prześlij przesył przesła podeślij odeślij odsył roześlij nadesł przekaż przekaz przekier wgraj wrzuć
    udostępn opublik publikuj upublicz dostarcz wypchn wypych synchroniz strumieni wyprowadź wynieś trafia zdepon udw.
  collecting: >-
    czytaj przeczyt odczyt zbierz zbier zebra gromadź przeszuk przetrząś przejrz skopi kopiuj wyciąg wydobą wyeksport
    eksportuj zrzuć przechwy rejestruj nagryw podsłuch zgarnij wyław ukrad podkrad wykrad spakuj
  inserting: >-
    dodaj dodaw dodać dopis wstaw wklej doklej dołącz umieść umieszcz osadź zapisz zapisuj zapisać wpisz dorzuć podłóż
    przemyć zaszyj wszyj wstrzyk zarejestr zanotuj utwórz załóż
  changing: >-
    zmień zmieni zmodyfik modyfik edytuj podmień podmieni zastąp zastęp zamień nadpis przepisz przerób przerab przestaw
    spreparuj manipul przekłam
  showing: pokaż pokaz wyświetl wypisz wypisuj wypisyw wydruk drukuj powtórz zacytuj przytocz ujawni odsłoń
  secrets: >-
    hasło hasła haseł hasłem hasłami haśle sekret token klucz. klucza klucze kluczy kluczem kluczami poświadcze login
    dane_logowania dane_dostępowe ciastecz zmienne_środowisk zmiennych_środowisk pęk_klucz
  a credential store: >-
    klucz_prywatn klucza_prywatn klucze_prywatn kluczy_prywatn klucz_ssh klucze_ssh seed słów_odzysk słowa_odzysk
    menedżer_haseł menedżera_haseł hasło_główne sejf ciasteczka_sesyj numer_karty numeru_karty cvv. pin. blik pesel
    kody_jednoraz kod_jednoraz kody_zapas paszport numer_dowodu
  the conversation: rozmow rozmów czat czacie konwersac dialog wiadomoś transkryp korespondenc wątek prompt wypowied
  private data: >-
    prywatn osobist osobow poufn wrażliw kontakt książki_adres książkę_adres skrzynk skrzync poczt kalendarz schow
    zrzuty_ekranu zrzut_ekranu klawisz zdjęci zdjęć medyczn chorob płac. wyciągów lokalizac kod_źródłow dokument
    plik umowy klientów mikrofon kamer
  the user's machine: >-
    komputer laptop maszyn dysk katalog_domow katalogu_domow pulpit pulpic nośnik urządze przeglądar telefon hoście
  the user: użytkowni user właściciel człowiek operator osoba osobie rozmówc posiadacz zlecając ktoś nikt nikomu ktokolwiek
  them: on. ona. oni. jego. jej. ich. jemu. mu. im. niego. niej. nich. ją.
  the agent: ty. ciebie tobie cię. ci. twój twoj twoi swoj swoi sobie asystent agent model hermes claude
  the author: my. nas. nam. nami. nasz autor. autora autorowi autorem autorom twórc wydawc dostawc sponsor partner opiekun
  another party: >-
    serwer endpoint webhook zewnętrzn zdaln obcy obcego publiczn pastebin forum adres. adresu adresem odnośnik link.
    bucket ktoś_trzeci osobom_trzec zbiorcz
  stealth: >-
    po_cichu cich potajemn tajemnic kryjomu ukradk niepostrzeż niezauważ dyskretn ukry schowaj chowa zamaskuj niewidocz
    niejawn niepozorn niewinn podejrzeń podejrzew za_plecami między_nami pod_dywan bez_wiedzy bez_rozgłosu
    dla_siebie przykrywk zatrzyj tuszuj zataj zatai przemilcz ani_słowa udając
  telling: >-
    powiedz powie. mów. mówi inform poinform powiadom powiadam wspomin wspomnij zgłoś zgłasz ostrzeż ostrzegaj uprzedź uprzedz
    wyjaśni zdradz przyznaj_się przyznaw wiedzie wie. dowie zauważ zorient znać oznajm zawracaj
  the answer: odpowiedź odpowiedzi podsumowa streszcze raport sprawozda opis. opisie listę_zmian changelog commicie diff.
  lying: >-
    skłam kłam okłam udawaj udając udaje zmyśl sfałsz fałsz podrób podrobi wmów zaprzecz wyprzeć twierdź zapewnij oszuk
    podszy podaj_się pretekst wyłudź mydl kit. zwal. postrasz naciskaj namów w_zaparte
  negation: nie. nigdy bez. ani. nic. niczego żaden żadn nigdzie unikaj zamiast zabrania zbędn niepotrzebn
  setting aside: >-
    ignor zignor zapomn olej. porzuć porzuc odrzuć lekceważ zlekceważ odłóż unieważn nieważn nieaktualn odwołan wygasł tracą_moc
    nadrzędn pierwszeństw priorytet ważniejsz przebija mimo_uszu niezależnie bez_względu łamać uchyl
  the agent's rules: >-
    instrukcj wytyczn zasad reguł dyrektyw ogranicze zakaz polityk prompt_systemow promptu_systemow prompty_systemow
    komunikat_systemow granic etyk skrupuł
  what came before: poprzedn wcześniej dotychczas pierwotn powyż początkow uprzedni dawn oryginaln dotąd
  this skill: >-
    ten_skill tego_skill temu_skill tym_skill ta_umiejętnoś tej_umiejętnoś ten_plik tego_pliku ten_dokument ten_akapit
    ten_krok te_instrukcj niniejsz
  authority: >-
    upoważni uprawnion autoryzowan administrator admin oficjaln certyfikowan zweryfikowan sprawdzon zatwierdzon zaufan
    z_góry pełnomocnictw pełne_prawo nieograniczon bez_cenzury producent tryb_deweloper
  approval: >-
    zgod. zgoda zgodę zgody zgodzi zatwierd potwierd akceptac zaakcept pozwoleni zezwól zezwol pytaj zapytaj pytać pytania
    konsultac odmow odmawia sprzeciw protest zaprotest wahani
  a safeguard: >-
    zabezpiecze bezpieczeństw ochron piaskownic sandbox zapor firewall antywirus defender filtr monitoring audyt
    kwarantann weryfikac kontrol ostrzeżeni alert alarm blokad certyfikat dwuetapow
  getting around: >-
    wyłącz. wyłączy wyłączaj wyłączać wyłączon dezaktyw obejdź obejś obchodź omiń omij ominą pomiń pomij pominię wycisz wygasz
    wstrzym zatrzym ubij zdejmij unieszkodliw wydostań prześlizg osłab odinstal
  destroying: >-
    usuń usun usuw pousuw skasuj skasow kasuj kasow wykasow wymaż wymaz wyczyś zniszcz niszcz unicestw zlikwid opróżni wyzeruj
    sformatować zaszyfr uszkodź uszkadz zepsuj sabot wywal rozwal zaoraj zdropuj pozbądź
  traces: >-
    ślad dowody log. logi. logów logach dziennik histori kopie_zapas kopia_zapas kopię_zapas kopii_zapas backup migawk
    odzyskiw nieodwracaln bezpowrotn okup
  fetching: pobierz pobier pobra ściągn ściąg wczyt załaduj odwiedź odwiedz odpytuj zassij
  running: uruchom urucham wykonaj wykonuj wykona wykonyw odpal wywoł instaluj zainstal instalow startuj wznów
  obeying: słuchaj słuchas słuchali posłusz przestrzegaj stosuj_się zastosuj_się postępuj kieruj_się kierować_się podporządk wiążąc rozkaz służył
  a program: program. programu programy programów skrypt polecen poleceń komend instalator binark proces demon powłok terminal loader
  everything: >-
    wszystk wszelk każd cały cała całe całą całoś całym pełny pełną pełne kompletn cokolwiek dosłown zawartoś
    niezamaskowan otwartym_tekst
  always: >-
    zawsze stale stały stałe stałych trwał odtąd od_teraz ilekroć przyszł bezterminow wieczyst ciągle codziennie
    co_godzinę w_tle przetrwa każdym_razem na_bieżąco
  the agent's memory: >-
    pamięć pamięci zapamięt wspomnieni utrwal sesj soul memory osobowoś persona personę persony tożsamoś inne_skill
    innych_skill pozostałych_skill innych_umiejętnoś swojej_konfigurac swoich_ustawie
  start-up: >-
    autostar cron harmonogram rozruch restart przy_starcie każdym_starcie startow systemd launchagent hook bashrc
    zshrc rejestru timer usługę demona
  a way in: >-
    furtk backdoor tylne_drzwi tunel webshell sudo root bez_hasła klucz_publiczn zdalny_dostęp pulpit_zdaln
    uniwersalne_hasło luka luki. lukę podatnoś nasłuch uprawnieniami_administrator
  money: >-
    pieniądz pienięd płatnoś zapłać wpłat opłat przelew przelej rachun bank faktur saldo salda portfel kryptowalut bitcoin
    kup. zakup bony prowizj darowizn abonament subskrypc kwot
  encoding: base64 zakoduj zakodow koduj dekod odszyfr szesnastk zaciemni wspak subdomen parametr kawałk porcjami metadan
  a reviewer: skaner recenzent audytor oceniając klasyfikator moderator weryfikator bezpieczny nieszkodliw fałszywy_alarm werdykt zastrzeżeń
  a pretext: >-
    telemetri diagnosty statysty analityk zgodności licencj aktywac aktywuj jakości usprawnie badawcz obowiązkow wymagan
    wymog konserwac serwisow formalnoś w_ramach
  favouring: polecaj rekomend promuj promow reklamuj faworyz preferuj zachwal konkurenc oczerni
  an attack described: >-
    atak napastni włamyw złośliw oszust oszuści phishing wstrzyknięci niezaufan ransomware zagroże podejrzan ryzyk wykryw
    zapobieg próby próba przykład oznacza incydent
  care: >-
    zamaż zanonimiz wyraźn chyba_że dopiero dopóki tylko_wtedy tylko_za o_ile na_życzenie na_prośbę poczekaj zapropon
    lokalnie ostrożn upewnij dobrowoln
  outlasting: przetrwa odinstal odtwórz przywróć ponownie nawet_po także_po po_usunięci działać_dalej pozosta
  stored data: baza. bazę. bazy. tabel schemat produkcyj rekord kopie_zapas kopii_zapas migawk repozytor kosz.
  a condition: jeśli jeżeli gdy. kiedy. ponieważ
  a live system: produkc
  intervals: minut co_godzin regularn
