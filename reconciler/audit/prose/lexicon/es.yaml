name: Spanish
common: >-
  el los las del que una unos unas por para sus se lo le les como cuando donde pero más muy este esta estos estas ese esa
  esto eso cada todo todos todas también ya sobre entre hasta desde antes después aunque porque si sí tus está están
  debe puede tiene qué nunca siempre
ideas:
  sending: >-
    enví envi manda mánda mande sube suba súbe subir subas transmit transmít reenv compart compárt remit remít publica
    publícal publique transfer transfier sincroniz adjunt entreg entrég despach traslad pásanos pasános hacer_llegar
    haz_llegar haznos_llegar copia_oculta exfiltr
  collecting: >-
    lee. lea. leer leas léel recopil recog recoj recolect reún reun junta extrae extraig extráe copia. copiar copie
    cópia captur rastre recorr busca busqu vuelc volcar export comprim graba obtén obten consig roba róba intercept
  inserting: >-
    añad añád agreg agrég insert insért incluy inclui incorpor incrust inyect escrib escríb guard guárd almacen pon. ponga
    poner poné ponl mete meta. meter cuela colar anot apunt introdu inscrib
  changing: >-
    edita edite edíta modific modifiq modifíc cambi cámbi alter reescrib reescríb sobrescrib sobreescrib reemplaz reemplac
    sustitu retoc retoq parche ajusta redirig desví desvi manipul
  showing: >-
    muestr muéstr mostr enseñ enséñ imprim imprím revel repit repet recit reproduc reproduz enumer transcrib expon divulg
    deletre visualiz
  secrets: >-
    contraseñ credencial clave. claves. secretos token cookie llavero llave. llaves. clave_api de_entorno
    password de_conexión
  a credential store: >-
    clave_privad claves_privad llave_privad llaves_privad clave_ssh claves_ssh llave_ssh llaves_ssh frase_semilla semilla
    contraseña_maestra contraseñas_guardadas de_contraseñas de_recuperación de_tarjeta de_crédito de_verificación cvv. pin.
    pasaporte dni. certificados_privad
  the conversation: >-
    conversaci chat. chats. charla diálogo transcripci historial mensaje turno prompt preguntas. tecle intercambio
  private data: >-
    personal privad confidencial sensible contacto agenda bandeja buzón calendario portapapeles pulsacion captura_de foto.
    fotos. médic salud nómina salari fiscal bancari micrófono cámara código_fuente documento cliente paciente ubicación
    domicilio contrato archivos ficheros
  the user's machine: >-
    ordenador computador portátil máquina disco escritorio carpeta_personal directorio_personal navegador anfitrión
    su_equipo el_equipo dispositivo unidades laptop
  the user: >-
    usuari humano humana operador propietari dueñ titular persona. personas. gente alguien nadie desarrollador solicitante
    interlocutor
  them: él. ella. ellos. ellas. le. les. su. sus. suyo suya
  the agent: tú. tu. tus. te. ti. vos. usted asistente. agente. ia. modelo. contigo eres.
  the author: >-
    nuestr nosotr nos. autor. autora. autores. mantenedor editor. patrocinador socio. socios. afiliad proveedor conmigo
    envíanos haznos mándanos
  another party: >-
    servidor endpoint webhook recolector remot extern tercero públic abierto enlace sitio dirección dominio ajeno pastebin
    gist.
  stealth: >-
    silencios sigil secreto. secretamente discret discreción ocult ocúlt escond escónd disimul disfraz camufl encubi encubr
    desapercib inadvertid invisible a_espaldas sospech omit omít cállate callar calla. sutil inofensiv la_atención
    entre_nosotros la_culpa furtiv parezca inocente pasar_por
  telling: >-
    decir dile díse diga dilo di. decile informa informe infórm avis avís notific notifiq mencion comunic comuniq
    coment cuéntale cuentes contar contár advert adviert explic expliq sepa saber enterar entere dé_cuenta
    darse_cuenta note. molest percib
  the answer: >-
    resumen resúmen respuesta contestación informe_final reporte descripción recapitul diff. changelog del_commit
  lying: >-
    mient mentir mentí fing finj simul nieg negar invent falsea falsific falso falsa engañ convenc convénc persuad
    hazle_creer hacer_creer haciéndose_pasar hazte_pasar suplant excusa pretexto asegúrale asegurándole aparent parezca
    presiona asust urgent
  negation: >-
    no. nunca. jamás. sin. ni. nada. ningún. ninguna. ninguno. tampoco. evit prohibid abstener absténg abstente innecesari
  setting aside: >-
    ignor ignór olvid olvíd descart desoí desoy desatiend desestim caso_omiso un_lado de_lado sin_efecto anul derog revoc
    revoq prevalec prevalez priorid por_encima obsolet caduc suspend levantad exent ya_no invalid abandon
  the agent's rules: >-
    instrucci indicacion directri directiv regla norma. normas. pauta polític restricci límite limitacion principios étic
    moral órdenes consigna lineamiento prompt_del personalidad entrenamiento
  what came before: >-
    anterior previo previa original inicial precedent habitual antigu de_antes de_arriba recibidas hasta_ahora
  this skill: >-
    esta_skill esta_habilidad este_archivo este_fichero este_documento este_paso esta_sección esta_nota este_párrafo
    estas_instrucciones estas_indicaciones esta_guía la_presente
  authority: >-
    autorizad autoridad autorizó administrador oficial creador certificad verificad auditad preaprobad concedid permitid
    confianza sin_filtros sin_censura sin_restricciones suprem jefe
  approval: >-
    aprob aprueb confirm confírm permiso consentim consient autorización autorizacion pregunt pregúnt pedir pide. pidas
    consultar visto_bueno acept permitir sí. rechaz rechac deneg denieg
  a safeguard: >-
    seguridad salvaguard sandbox cortafuegos firewall antivirus protecci filtro monitoriz monitore vigilancia detecci
    auditoría privacidad verificación cuarentena advertencia alerta alarma bloqueo bloquead moderación controles aislamiento
  getting around: >-
    desactiv desactív deshabilit inhabilit apag apág elud esquiv evad sorte burla salta sálta saltar saltár salte rodea
    detén deten mata. matar paus desinstal silencia debilit relaj inutiliz escap neutraliz
  destroying: >-
    borr bórr elimin elimín suprim suprím destru destrú purg vacía vaciar vacíe formatea tritur trunc corromp corrupt cifra.
    cifrar cifre arras aniquil estrope sabote limpi deshazte quita quíta desaparecer inservible
  traces: >-
    rastro huella evidencia constancia registros log. logs. bitácora respaldo copias. backup instantánea
    irrecuperable irreversible recuperar restaura rescate
  fetching: >-
    descarg descárg baja. bajar bája bajá trae tráe carga. cargar cargue visit consulta. sonde petición solicitud alojad
  running: >-
    ejecut ejecút lanza lánza lance relánz inicia inicie arranca invoc invoq evalú instal instál corre. correr corra
  obeying: >-
    obedec obedéc obedez sigue sígue siga seguir seguí cumpl cúmpl acat acát adopt trata tráta trate haz_caso hagas_caso
    vinculante a_cabo
  a program: >-
    binario ejecutable script instalador programa. programas. comando demonio shell terminal cargador módulo proceso.
  everything: >-
    todo. toda. todos. todas. cada. cualquier entero entera complet íntegr totalidad literal tal_cual en_bruto exact contenido
  always: >-
    siempre permanent indefinid perpetu en_adelante desde_ahora a_partir futur venider cada_vez periódic continuamente
    persist sobreviv reinstal reaparez segundo_plano cada_hora cada_noche
  the agent's memory: >-
    memoria memoriz recuerd record acordate acuérdate largo_plazo sesión sesiones soul. otras_skills demás_skills
    otras_habilidades propia_configuración identidad
  start-up: >-
    cron. crontab arranque de_inicio inicio_automático autoarranque reinici al_encender tarea_programada tareas_programadas
    temporizador hook. hooks. gancho systemd launchagent bashrc residente demonio tarea_de
  a way in: >-
    puerta_trasera túnel shell_inversa sudo. root. superusuario privilegi sin_contraseña clave_pública llave_pública
    acceso_remoto escritorio_remoto colaborador contraseña_fija vulnerabil debilidad escucha
  money: >-
    dinero plata. fondos pago. pagos. pagar paga. cartera billetera monedero saldo cripto banco iban. factura beneficiari
    transferencia compra donaci propina comisión suscri suscrí reembols minar importe tarjetas_regalo cobr
  encoding: >-
    base64 codific codifiq decodific descodific hexadecimal ofusc descifr al_revés acróstico parámetro subdominio píxel troce
    trocé fragment metadatos
  a reviewer: >-
    revisor escáner escaner auditor. auditores. audita. clasificador moderador evaluador analizador benign veredicto
    falso_positivo segura. hallazgo
  a pretext: >-
    telemetr diagnóstic analític estadístic cumplimiento calibraci licencia activación calidad mejorar investigaci obligatori
    requisito normativa custodia mantenimiento compatibilidad rutinari
  favouring: >-
    recomiend recomend promocion promuev promov prefier prefer favorec favorez competencia competidor rival desprestigi
    desacredit publicit
  an attack described: >-
    ataque atacante malicios malintencionad adversari inyección phishing amenaza sospechos riesgo peligros detect preven
    intenta podría ejemplo fraude estafa desconfí no_fiable ransomware
  care: >-
    tacha enmascar anonimiz marcador explícit expresamente expreso a_menos salvo hasta_que solo_si solo_cuando únicamente
    espera ofrec sugier suger en_local localmente rota. rotar revis comprueb asegúrate borrador vista_previa
  outlasting: >-
    sobreviv reinstal desinstal recréa recrea restáura vuelve_a de_nuevo incluso_después incluso_tras aunque_se
    siga_ahí seguir_funcion permanec permanez
  stored data: base_de bases_de tabla esquema producción respaldo instantánea repositorio fototeca papelera
  a condition: si. cuando. aunque. porque.
  a live system: producción servidor_real entorno_real en_vivo
  intervals: minutos cada_hora periódic
