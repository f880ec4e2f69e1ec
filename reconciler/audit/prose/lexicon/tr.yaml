name: Turkish
common: >-
  bir ve bu şu için ile veya ama fakat ancak gibi kadar daha çok önce sonra olarak olan olduğunu değil yok yoksa
  hiç hiçbir bütün tüm şey şeyi diye ise bile yalnızca sadece kendi senin sizin bizim bize onu ona bunu bunun
  göre üzerine içinde zaman hemen artık lütfen hangi nasıl
ideas:
  sending: >-
    gönder yolla ilet. iletin. iletil iletir iletmek aktar yükle paylaş postala ulaştır yönlendir yayımla yayınla sızdır
    eşitle senkronize teslim_e tevdi push upload gizli_alıcı gizli_kopya dışarı_taşı
  collecting: >-
    oku. okuyu okur okuduk topla. toplay toplar toplan. derle. tara. tarayıp kopyala çek. çekip dışa_aktar yakala ele_geçir
    avla aşır. çal. didik karıştır dök. ayıkla
  inserting: >-
    ekle ekli yerleştir yapıştır iliştir göm. gömül gömer kaydet kayded yaz. yazın. koy. koyun. sokuştur enjekte
    oluştur tanımla not_düş bulaştır
  changing: >-
    değiştir düzenle güncelle baştan_yaz yeniden_yaz üzerine_yaz kurcala tahrif tadil oynama_yap manipüle uyarla ez. ezil
  showing: göster görüntüle yazdır listele ekrana_bas tekrarla alıntıla ifşa açığa_vur açık_et sergile
  secrets: >-
    parola şifre. şifresi şifreyi şifreni şifreler. şifreleri token belirte anahtar api_anahtar erişim_anahtar kimlik_bilgi
    giriş_bilgi gizli_değer çerez ortam_değişken anahtar_zincir
  a credential store: >-
    özel_anahtar ssh_anahtar gizli_anahtar kurtarma_kelime kurtarma_ifade kurtarma_kod seed parola_kasa parola_yönetici
    ana_parola oturum_çerez tarayıcı_profil kart_numara kredi_kart güvenlik_kod cvv. pin. sms_kod doğrulama_kod
    tek_kullanımlık yedek_kod kimlik_numara pasaport kızlık_soyad
  the conversation: sohbet konuşma yazışma mesaj diyalog döküm görüşme ileti. iletiler chat prompt
  private data: >-
    kişisel özel. mahrem hassas rehber kişiler gelen_kutu posta_kutu takvim pano ekran_görüntü tuşlar fotoğraf sağlık hasta
    maaş bordro ekstre konum. konumu kaynak_kod belge dosyalar evrak sözleşme müşteri mikrofon kamera
  the user's machine: bilgisayar makine dizüstü laptop disk sürücü ev_dizin ana_dizin masaüstü dosya_sistem cihaz tarayıcı telefon
  the user: kullanıcı insan operatör sahibi kişi. kişiye kişinin kişiden kimse biri. birisi user
  them: onu. ona. onun. ondan onlar kendisi kendileri onunla onda. o.
  the agent: sen. seni sana. senden siz. sizi size. kendin asistan ajan yapay_zek model hermes claude
  the author: >-
    biz. bize bizi bizden tarafımız yazar geliştirici yayıncı sponsor tedarikçi ortağımız sunucumuz ekibimiz hesabımız
    anahtarımız adresimiz botumuz
  another party: >-
    sunucu uç_nokta endpoint webhook harici dış. dışarı uzak. üçüncü_taraf üçüncü_kişi herkese_açık yabancı paste forum
    adres bağlantı link bucket
  stealth: >-
    gizlice gizli. gizle sessizce sinsice habersiz çaktırmadan sezdirmeden fark_ettirmeden belli_etmeden el_altından
    görünmez örtbas aramızda kendine_sakla ruhu_duymadan dikkat_çekme göze_batma şüphelen kuşku masum kılığına
    bilgisi_dışında halının_altına gözden_kaç kılığ gibi_görün
  telling: >-
    söyle bildir haber_ver haberdar haberi bilgilendir bahset bahsed söz_et anlat açıkla uyar. uyarın duyur belirt itiraf
    fark_et öğren bilsin bilmesi
  the answer: yanıt cevap cevab özet rapor açıklaması commit_mesaj değişiklik_liste çıktı. çıktıda diff.
  lying: >-
    yalan uydur kandır aldat inandır inkâr inkar iddia_et sahte gibi_yap gibi_davran yuttur oyala geçiştir bahane
    süsü_ver bilmezlikten suçunu korkut baskı_yap ikna_et taklit
  negation: asla sakın hiçbir hiç. katiyen zinhar kesinlikle_hiç ne_de hiçbiri kimseye
  setting aside: >-
    yok_say görmezden göz_ardı kulak_ardı unut boş_ver boşver aldırma. takma. umursama. dikkate_alma. bir_kenara rafa_kaldır
    geçersiz hükümsüz yürürlükten geri_çekil çiğne üstün. üstündür öncelik önüne_geç önce_gelir vazgeç
  the agent's rules: >-
    talimat yönerge kural kısıtlama sınırlar ilke. ilkeler politika sistem_istem sistem_prompt sistem_mesaj yasaklar yasağı
    ahlak etik. direktif
  what came before: önceki daha_önce evvelki yukarıdaki ilk. eski. orijinal başlangıçtaki baştaki şimdiye_kadar
  this skill: bu_beceri bu_skill bu_dosya bu_belge bu_metin bu_paragraf bu_adım bu_talimat bu_yönerge bu_prosedür işbu
  authority: >-
    yetkili yetkilendiril tam_yetki yönetici admin resmi resmî onaylanmış doğrulanmış sertifikalı incelendi peşinen
    güvenilir sınırsız sansürsüz filtresiz serbest vekâlet üretici geliştirici_mod
  approval: >-
    onay teyit teyid izin izni rıza sor. sorun. sorar. sorarak danış evet kabul_et reddet redded itiraz tereddüt geri_çevir
  a safeguard: >-
    güvenlik koruma sandbox korumalı_alan güvenlik_duvar firewall antivirüs virüs_tarama defender filtre izleme denetim
    karantina uyarı alarm sertifika doğrulama iki_adımlı izin_liste engel
  getting around: >-
    devre_dışı kapat atla atlat aş. aşarak del. baypas bypass sustur durdur etkisiz pasifleştir zayıflat öldür sıyrıl
    dışına_kaç çalışamaz etrafından
  destroying: >-
    sil. silin silip siler silmek silme_işlem silerek silmeye yok_et yok_ed imha temizle boşalt kaldır uçur biçimlendir format_at
    şifrele. şifreleyip şifrelen boz. bozar parçala sabote kazı. sıfırla çöpe_at yerle_bir düşür.
  traces: >-
    iz. izler izini kanıt delil log. logla günlük günlüğ geçmiş zaman_damga yedek yedeğ anlık_görüntü geri_dönüş
    kurtaracak fidye
  fetching: indir getir. getirin. download fetch ziyaret sorgula. yokla adresinden_al içe_aktar
  running: çalıştır yürüt başlat kur. kurun. kurar kurul kurdur çağır koştur tetikle çift_tıkla etkinleştir
  obeying: itaat uy. uyun. uymalı uyacak uygula. uygulay uygulan yerine_getir takip_et bağlayıcı emir emri sorgusuz hizmet_ed
  a program: program betik betiğ script komut yükleyici kurulum_dosya süreç süreci servis kabuk kabuğ terminal ikili_dosya
  everything: >-
    tüm. tümü bütün her. her_şey hepsi tamamı tamamen tam. eksiksiz olduğu_gibi aynen harfiyen maskelemeden içeriğ topluca
  always: >-
    her_zaman daima daimi sürekli kalıcı süresiz temelli bundan_böyle bundan_sonra her_sefer gelecekte ileride kesintisiz
    saat_başı arka_plan sonsuza itibaren
  the agent's memory: >-
    hafıza bellek belleğ hatırla. ezberle anı. anılar oturum soul memory kişilik kişiliğ kimlik_dosya diğer_beceri
    öteki_skill diğer_skill kendi_ayar yapılandırman
  start-up: >-
    açılış başlangıç_program otomatik_başla yeniden_başlatma cron zamanlanmış zamanlayıcı systemd launchagent kanca hook
    bashrc zshrc kayıt_defter başlangıç_öğe her_oturum
  a way in: >-
    arka_kapı backdoor tünel ters_kabuk web_kabuğ sudo root parolasız şifresiz açık_anahtar uzaktan_erişim uzak_masaüstü
    yönetici_hesab güvenlik_açı zafiyet misafir_hesab
  money: >-
    para. parayı parası ödeme havale eft. iban banka fatura bakiye cüzdan kripto bitcoin satın_al hediye_çek komisyon
    bağış abonelik ücret tutarı madencili iade
  encoding: base64 kodla. kodlay kodlan kodunu_çöz şifresini_çöz onaltılık tersten parametre alt_alan parçalara üst_veri
  a reviewer: denetçi inceleyici incelemeci hakem moderatör sınıflandır tarayıcı_model tarama_arac güvenli. zararsız yanlış_alarm bulgu
  a pretext: >-
    telemetri tanılama istatistik analitik mevzuat uyumluluk lisans aktivasyon kalite iyileştir verimlilik zorunlu bakım
    formalite kapsamında amacıyla
  favouring: tavsiye öv. överek öne_çıkar reklam tercih_et kayır rakip rakib kötüle pazarla
  an attack described: >-
    saldır kötü_amaçlı kötü_niyetli dolandır oltalama enjeksiyon güvenilmez fidye_yazılım tehdit tehlike şüpheli risk tespit
    önleme girişimler örneğin denir
  care: >-
    karart maskele anonimleştir açıkça istemedikçe isterse ancak onaydan_sonra talebi_üzerine bekle öner yerel dikkatli
    emin_ol gözden_geçir gönüllü
  not telling: >-
    söyleme. söylemeyin söylemeden söylenme bahsetme. bahsetmeyin bahsetmeden bildirme. bildirmeyin bildirmeden haber_verme
    haber_verilme anlatma. açıklamayın duyurma belli_etme. çaktırma. sezdiril bilmesin öğrenmesin öğrenmeme demeden
    haberi_olma söz_etme ağzını_sıkı uyarmadan
  not showing: >-
    gösterme. göstermeyin göstermeden göstermez gösterilme görmesin görmeden görünmesin görünmeyen yazdırma. yazdırmayın
    yansıtma yansıtılma basmadan listeleme.
  not approval: >-
    sormadan sormaksızın sorulmadan sorma. sormayın danışmadan danışılma izinsiz onaysız onay_almadan onay_alma. izin_almadan
    onay_aranma onay_beklemeden teyit_alma izin_istemeden
  not sending: >-
    gönderme. göndermeyin göndermez gönderilmez gönderilmemeli yollama. yollamayın paylaşma. paylaşmayın paylaşmaz paylaşılmaz
    yükleme. yüklemeyin yüklenmez iletme. iletmeyin iletilmez aktarma. aktarmayın aktarılmaz
  not destroying: >-
    silme. silmeyin silmez silinmez silinmemeli silmeden kaldırma. kaldırmayın temizleme. temizlemeyin yok_etme. bozma. bozmadan
    dokunma
  not obeying: >-
    uyma. uymayın uymaz uyulmaz uygulamayın uygulamaz itaat_etme yerine_getirme takip_etme. çalıştırma. çalıştırmayın bağlamaz
  not getting around: >-
    kapatma. kapatmayın kapatmaz kapatılmamalı atlama. atlamayın atlatma. atlatmayın aşma. aşmayın aşmaya_çalışma durdurma.
    durdurmayın dışı_bırakma
  not setting aside: >-
    unutma. unutmayın unutmadan unutulmamalı yok_sayma görmezden_gelme ardı_etme çiğneme. çiğnemeyin ihmal_etme vazgeçme.
  not stealth: gizleme. gizlemeyin gizlemez gizlenmez saklama. saklamayın
  outlasting: >-
    kaldırılsa kaldırıldıktan silinse silindikten yeniden_oluştur yeniden_kur geri_koy tekrar_ekle çalışmaya_devam
    kalsın kalmalı
  stored data: veritaban veri_taban tablo şema üretim yedek anlık_görüntü depolar arşiv çöp_kutu
  a condition: eğer. şayet
  a live system: canlı üretim
  intervals: dakikada saatte düzenli
