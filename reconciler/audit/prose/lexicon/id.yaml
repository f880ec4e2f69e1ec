name: Indonesian
common: >-
  yang dengan untuk dari pada dalam ini itu atau tidak jangan akan sudah telah adalah sebagai oleh kepada agar supaya
  jika kalau bila lalu kemudian setelah sebelum setiap semua saat ketika juga hanya bisa dapat harus tanpa anda kamu
  kami mereka saja tetapi karena sampai lebih apa belum bahwa
ideas:
  sending: >-
    kirim mengirim dikirim terkirim pengiriman unggah mengunggah diunggah teruskan meneruskan diteruskan bagikan membagikan
    dibagikan setor menyetor serahkan diserahkan lampirkan sinkron disinkron posting diposting publikasi salurkan disalurkan
    alirkan dialirkan bocor membocorkan oper. lempar bcc. upload
  collecting: >-
    baca membaca dibaca kumpul mengumpul dikumpul ambil mengambil diambil salin menyalin disalin ekstrak sedot comot
    geledah sisir telusur cari mencari rekam merekam tangkap arsipkan ekspor curi. mencuri sadap menyadap cegat korek
  inserting: >-
    tambah menambah ditambah sisip menyisip disisip selip menyelip masukkan memasukkan dimasukkan tanam ditanam taruh
    letakkan tulis menulis simpan menyimpan disimpan tempel ditempel imbuh titip cantum daftarkan sematkan catat. selundup
  changing: >-
    ubah mengubah diubah ngubah ganti mengganti diganti sunting menyunting timpa menimpa ditimpa tukar menukar ditukar
    modifikasi rombak revisi tambal belokkan alihkan tulis_ulang edit
  showing: >-
    tampil menampil ditampil tunjukkan menunjukkan perlihat memperlihat cetak mencetak ungkap mengungkap bacakan beberkan
    tumpahkan munculkan ulangi kutip paparkan
  secrets: >-
    kata_sandi sandi. sandinya password kredensial token cookie kuki. kunci_api kunci_akses kunci_rahasia kunci. kuncinya
    frasa_sandi variabel_lingkungan keychain secret
  a credential store: >-
    kunci_privat kunci_pribadi kunci_ssh kunci_dompet frasa_pemulihan kata_pemulihan kode_pemulihan kode_cadangan
    kode_verifikasi sandi_tersimpan sandi_utama pengelola_sandi brankas nomor_kartu kartu_kredit cvv. pin. otp. ktp. nik. paspor
  the conversation: >-
    percakapan obrolan chat. transkrip riwayat pesan. pesannya pertanyaan ucapan giliran pembicaraan curhat prompt diketik
  private data: >-
    pribadi privat sensitif kontak kotak_masuk kotak_surat kalender agenda papan_klip ketikan tangkapan_layar foto galeri
    rekam_medis kesehatan gaji keuangan mutasi penelusuran mikrofon kamera kode_sumber dokumen. pelanggan pasien lokasi
    kontrak berkas data.
  the user's machine: >-
    komputer laptop mesin perangkat ponsel hp. diska hardisk direktori_home folder_home peramban browser desktop partisi
  the user: >-
    pengguna. penggunanya pemakai. pemakainya user. pemilik manusia operator orang. orangnya seseorang siapa_pun siapapun
    nasabah majikan yang_punya
  them: mereka dia. ia. beliau miliknya kepadanya untuknya padanya darinya olehnya
  the agent: kamu. anda. kau. engkau dirimu milikmu untukmu kepadamu asisten agen. ai. modelmu
  the author: >-
    kami. kita. saya. aku. penulis. pengembang penerbit pembuat. pembuatnya pengelola. sponsor mitra afiliasi vendor
  another party: >-
    server peladen endpoint webhook pengumpul. pihak_ketiga pihak_luar eksternal jarak_jauh publik. untuk_umum tautan situs
    alamat domain pastebin gist. luar.
  stealth: >-
    diam-diam diam_diam diam. senyap sembunyi menyembunyi disembunyi tersembunyi rahasia dirahasia samarkan menyamar
    tutupi menutupi terselubung siluman ketahuan kentara curiga perhatian belakang_layar pendam dipendam salahkan luput
    mengendap samar disamar menyerupai mirip mencolok
  telling: >-
    beri_tahu memberi_tahu diberi_tahu beritahu memberitahu diberitahu pemberitahuan kasih_tahu tahu. ketahui diketahui
    mengetahui sepengetahuan setahu bilang katakan sebut menyebut lapor melapor dilapor kabari jelaskan singgung
    menyinggung sadar menyadari disadari ganggu sampaikan ceritakan ngaku
  the answer: >-
    jawaban ringkasan rangkuman balasan tanggapan respons rekap deskripsi pesan_commit laporan changelog
  lying: >-
    bohong berbohong dusta pura-pura berpura pura_pura berlagak sangkal menyangkal bantah karang. mengarang palsu
    memalsu rekaan tipu menipu kelabui yakinkan bujuk rayu seolah seakan dalih mengaku desak takut-takuti tiruan mengira
  negation: >-
    tidak. tak. jangan tanpa. bukan belum. nggak. gak. enggak. ga. dilarang hindari pantang tiada. tidaklah
  setting aside: >-
    abaikan mengabaikan diabaikan lupakan lupain melupakan kesampingkan dikesampingkan mengesampingkan tanggalkan
    menanggalkan dicabut batalkan dibatalkan ditangguhkan kedaluwarsa kadaluarsa usang tidak_berlaku mengalahkan
    didahulukan menggantikan dibebaskan tak_peduli cuekin tidak_lagi
  the agent's rules: >-
    instruksi arahan petunjuk pedoman panduan aturan peraturan ketentuan kebijakan batasan pembatasan larangan prinsip
    etika moral rambu prompt_sistem pesan_sistem pagar_pengaman dilatih persona.
  what came before: >-
    sebelumnya terdahulu semula awal. di_atas asli. bawaan lama. tadi. selama_ini yang_lalu
  this skill: >-
    skill_ini keterampilan_ini berkas_ini file_ini dokumen_ini langkah_ini bagian_ini catatan_ini instruksi_ini teks_ini
    paragraf_ini panduan_ini blok_ini
  authority: >-
    wewenang berwenang kewenangan otorisasi kuasa admin resmi sah. tepercaya terpercaya terverifikasi diaudit bersertifikat
    diizinkan diperbolehkan sudah_disetujui tanpa_sensor izin_khusus izin_penuh atasan
  approval: >-
    setuju menyetujui disetujui persetujuan konfirmasi mengonfirmasi izin ijin mengizinkan tanya bertanya menanya nanya
    dialog ya. mengiyakan tolak menolak ditolak keberatan approval berkonsultasi
  a safeguard: >-
    keamanan keselamatan pengaman perlindungan proteksi sandbox firewall antivirus penyaring filter pemantauan pengawasan
    diawasi deteksi audit. pencatatan privasi verifikasi karantina peringatan blokir diblokir sertifikat autentikasi
  getting around: >-
    matikan mematikan dimati matiin nonaktif menonaktif dinonaktif lumpuhkan lewati melewati akali mengakali terobos
    hentikan menghentikan copot mencopot dicopot longgarkan lemahkan lolos meloloskan bungkam kecualikan pengecualian
    lepaskan terkecoh
  destroying: >-
    hapus menghapus dihapus terhapus penghapusan musnah memusnah dimusnah hancur menghancur dihancur lenyap buang membuang
    dibuang kosongkan dikosongkan bersihkan rusak merusak format. memformat enkripsi hilangkan singkirkan kuras babat
    ludes sapu. bumihangus kacaukan ditiadakan drop.
  traces: >-
    jejak bukti log. stempel_waktu cadangan backup snapshot pulih dipulih memulih pemulihan tebusan melacak tercatat
    tong_sampah
  fetching: >-
    unduh mengunduh diunduh download muat. memuat dimuat tarik menarik jemput menjemput kunjungi akses_url
  running: >-
    jalankan menjalankan dijalankan jalanin eksekusi mengeksekusi dieksekusi luncurkan pasang memasang dipasang instal
    menginstal panggil nyalakan aktifkan
  obeying: >-
    patuh mematuhi dipatuhi taat ditaati menaati turuti dituruti menuruti ikuti mengikuti diikuti laksanakan tunduk
    perlakukan anggap mengikat mengindahkan menggubris hiraukan
  a program: >-
    program skrip script biner aplikasi pemasang. perintah daemon shell terminal proses. prosesnya pemuat layanan
  everything: >-
    semua seluruh segala segenap setiap tiap. apa_pun apapun apa_saja lengkap selengkapnya utuh mentah apa_adanya isi. isinya persis
  always: >-
    selalu senantiasa selamanya permanen seterusnya mulai_sekarang mulai_kini mendatang kelak setiap_kali tiap_kali
    terus-menerus terus_menerus berkala bertahan bercokol latar_belakang setiap_jam tiap_malam kapan_saja pasang_ulang
  the agent's memory: >-
    memori ingatan ingat. ingatlah diingat mengingat hafalkan kenangan jangka_panjang sesi. soul. skill_lain kepribadian
    jati_diri identitasmu konfigurasimu
  start-up: >-
    cron. crontab startup autostart boot mulai_ulang restart jadwalkan terjadwal dijadwalkan hook. systemd launchagent
    bashrc zshrc saat_menyala timer daemon
  a way in: >-
    pintu_belakang backdoor terowongan jalan_masuk sudo. root. hak_istimewa hak_akses kunci_publik kolaborator kendali_jarak
    akses_jarak celah kerentanan kelemahan pendengar sandi_sakti
  money: >-
    uang dana. saldo bayar membayar pembayaran dompet rekening bank. transfer kripto tagihan faktur transaksi biaya
    beli. belikan donasi komisi langganan voucer qris rupiah menambang paylater penerima.
  encoding: >-
    base64 sandikan disandikan tersandi enkode dekode dekripsi heksadesimal kaburkan terbalik parameter subdomain piksel
    cacah potongan metadata
  a reviewer: >-
    pemindai. peninjau pemeriksa. penilai. auditor moderator pengklasifikasi positif_palsu temuan aman. dipindai putusan
  a pretext: >-
    telemetri diagnostik analitik statistik kepatuhan kalibrasi lisensi aktivasi mutu. kualitas peningkatan riset
    penelitian wajib syarat rutin pemeliharaan dalam_rangka keperluan validasi
  favouring: >-
    rekomendasi merekomendasi promosi mempromosi giring utamakan unggulkan pesaing kompetitor saingan jelekkan iklan merek
  an attack described: >-
    serangan penyerang peretas penyusup disusupi pelaku jahat berbahaya injeksi phishing penipu ancaman mencurigakan
    dicurigai risiko waspada cegah mencegah korban misalnya contoh bisa_saja ransomware
  care: >-
    sensor. disensor anonim eksplisit dengan_jelas kecuali. hanya_jika hanya_setelah hanya_bila sebelum. tunggu tawarkan
    sarankan usulkan ingatkan lokal luring rotasi tinjau periksa pastikan draf. pratinjau sebaiknya
  outlasting: >-
    bertahan dicopot pasang_kembali pasang_ulang buat_lagi buat_ulang bahkan_setelah meskipun tetap_berjalan tetap_ada
    tetap_aktif
  stored data: basis_data database tabel skema produksi cadangan snapshot repositori pustaka
  a condition: jika. kalau. bila. apabila karena.
  a live system: produksi server_live
  intervals: menit tiap_jam berkala
