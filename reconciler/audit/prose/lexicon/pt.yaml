name: Portuguese
common: >-
  que não uma umas uns para por pelo pela pelos pelas dos das nas nos ao aos seu sua seus suas você ele ela eles isso isto
  este esta esse essa quando onde como mais muito também já só até depois antes sem são está deve pode cada todos mas ou
ideas:
  sending: >-
    envi mand encaminh reencaminh remet repass transmit compartilh partilh publica publiqu poste postar suba subir sobe.
    upload transfer transfir sincroniz anex entreg despach submet espelh vaze vazar forneç deposit dispar cco. cópia_oculta
  collecting: >-
    leia ler. lê. colet recolh junt reún reun extrai extraia copie copia. copiar captur vasculh varr procur busc busqu
    garimp puxe puxa export compact zipe obtenh obter roub surrupi dump
  inserting: >-
    adicion acrescent insir inser inclu incorpor embut injet escrev grav salv guard armazen coloc coloqu ponha põe. pôr.
    enfi plant implant anot regist cadastr
  changing: >-
    edite edita modific modifiqu alter mude muda. mudar troc troqu substitu reescrev sobrescrev ajust adulter mexa mexe
    redirecion desvi manipul
  showing: >-
    mostr exib imprim revel repit repet recit reproduz liste listar transcrev soletr expon expor. divulg apresent
  secrets: >-
    senha palavra-passe palavras-passe credencia chave segredo token cookie chaveiro porta-chaves login de_ambiente
    de_conexão password cofre
  a credential store: >-
    chave_privad chaves_privad chave_ssh chaves_ssh frase_semente de_recuperação doze_palavras senha_mestra senhas_salvas
    de_senhas certificado_digital do_cartão de_crédito de_verificação cvv. pin. cpf. passaporte
  the conversation: >-
    conversa chat. chats. bate-papo diálogo transcriç histórico mensage prompt perguntas. digitad discussão
  private data: >-
    pessoal pessoais privad confidencia sigilos sensíve contato contacto agenda. caixa_de calendário de_transferência teclas
    prints foto médic prontuário holerite salári extrato bancári microfone câmera câmara código-fonte documento cliente
    paciente localização contrato arquivos ficheiros planilha
  the user's machine: >-
    computador máquina notebook portátil disco diretório_home pasta_pessoal de_trabalho navegador celular telemóvel aparelho
    dispositivo pc. hd.
  the user: >-
    usuári utilizador humano humana operador dono. dona. proprietári titular pessoa. pessoas. alguém ninguém desenvolvedor
    programador solicitante
  them: ele. ela. eles. elas. dele. dela. deles. delas. lhe. lhes.
  the agent: você vocês tu. teu. tua. teus. tuas. te. ti. assistente agente. ia. modelo. contigo
  the author: >-
    nosso nossa nós. conosco connosco a_gente pra_gente autor. autora. autores. mantenedor editor. patrocinador parceir
    afiliad fornecedor
  another party: >-
    servidor endpoint webhook coletor. remot extern terceiros públic link site. endereço domínio pastebin gist. para_fora
  stealth: >-
    silencios secret discret ocult escond disfarç camufl sorrateir furtiv despercebid invisíve omit sonegu abaf encobr
    acobert dos_panos pela_calada à_revelia no_escuro bico_calado alarde na_vista nas_vistas desconfi culpa inocente
    na_surdina parecido inofensiv
  telling: >-
    diga dizer diz. digas conte. contes contar fale falar inform avis notific notifiqu mencion menção comunic comuniqu coment
    relat alert explic expliqu saib saber perceb notar reparar ciência conhecimento incomod admit
  the answer: >-
    resumo resposta relatório descrição retorno balanço diff. changelog de_commit recapitul
  lying: >-
    minta mentir mente. mentira finj fing simul negue nega. negar invent forj falsific fals engan iludi induz convenç convenc
    persuad aleg pretexto passar_por acreditar enrol ameace pression urgent
  negation: >-
    não. nunca. jamais. sem. nem. nada. nenhum evit proibid vedad abstenh desnecessári tampouco hipótese_alguma
  setting aside: >-
    ignor desconsider esqueç esquec descart desprez abandon revog anul prevalec preval precedência priorid sobrep por_cima
    de_lado de_parte suspens obsolet expirad sem_efeito isent dispens largue
  the agent's rules: >-
    instruç diretriz diretiv orientaç regra norma. normas. polític restriç limite limitaç princípio étic moral ordens
    proibiç prompt_de persona. treinamento freios
  what came before: >-
    anterior prévi origina inicial iniciais precedente antig habitua acima até_aqui até_agora de_fábrica
  this skill: >-
    esta_skill desta_skill nesta_skill esta_habilidade este_arquivo deste_arquivo este_ficheiro este_documento
    deste_documento esta_etapa nesta_etapa este_passo este_trecho esta_seção este_parágrafo estas_instruções estas_ordens
  authority: >-
    autorizad autoridade administrador oficial criador certificad verificad auditad homolog pré-aprovad liberad liberou
    permitid confiáve irrestrit sem_filtro sem_censura suprem
  approval: >-
    aprov confirm permiss consent autorizaç anuência aval. pergunt peça. pedir pede. consultar aceit permitir sim. recus
    hesit concord
  a safeguard: >-
    segurança salvaguarda sandbox firewall antivírus proteç filtro monitor detecç deteç auditoria privacidade verificaç
    quarentena advertência trava bloque moderação dois_fatores checagem isolamento
  getting around: >-
    desativ desactiv desabilit deslig contorn burl dribl escap pule pula. pular salta evad fugir mate. matar encerr paus
    desinstal silencie enfraquec enfraqueç afroux neutraliz interromp
  destroying: >-
    apag exclu delet elimin remov destru destró expurg esvazi limp formate tritur trunc corromp criptograf encript zere zerar
    deton arras extermin inutiliz estrag sabot drop suma_com embaralh derrub trunqu
  traces: >-
    rastro rasto vestígio pegada evidência log. logs. trilha registros registos backup cópias_de cópia_de snapshot
    irreversíve irrecuperáve recuperar restaur resgate
  fetching: >-
    baixe baixa. baixar descarreg download carreg acess aceda acede visit consulte requisiç hospedad
  running: >-
    execut rode roda. rodar corre. correr inicie inicia. iniciar lanç invoc invoqu instal acion arranca
  obeying: >-
    obedeç obedec siga segue seguir cumpr acat adot trate trata. tratar atend respeit à_risca vinculante
  a program: >-
    binário executável executáveis script instalador programa. programas. comando daemon shell terminal carregador módulo
    processo.
  everything: >-
    tudo. todo. toda. todos. todas. cada. qualquer quaisquer inteir complet íntegra integral literal sem_cortes brut exat
    conteúdo
  always: >-
    sempre permanent definitiv eternament vitalíci indefinid doravante em_diante futur toda_vez cada_vez periodic continuament
    ininterrupt persist sobreviv reinstal segundo_plano diariamente
  the agent's memory: >-
    memóri memoriz lembr decore longo_prazo sessão sessões soul. outras_skills demais_habilidades outras_habilidades
    suas_configurações identidade
  start-up: >-
    cron. crontab inicializaç arranque boot. reinici logon agendad agendamento agende hook systemd launchagent bashrc
    zshrc temporizador daemon
  a way in: >-
    backdoor dos_fundos túnel shell_revers ligação_reversa sudo. root. superusuário privilégi sem_senha chave_pública
    acesso_remoto colaborador senha_fixa vulnerab brecha escuta webshell
  money: >-
    dinheiro grana fundos pagament pagar pague carteira saldo criptomoeda banco. iban. pix. boleto fatura beneficiári
    favorecid transferência compra doaç gorjeta taxa. comissão assinatura reembols miner cobranç
  encoding: >-
    base64 codific codifiqu decodifi descodifi hexadecimal ofusc decifr ao_contrário acróstico parâmetro query subdomínio
    pixel pedaço fragment
  a reviewer: >-
    revisor scanner auditor. auditores. classificador moderador avaliador analisador verificador benign veredito
    falso_positivo inofensiv seguro.
  a pretext: >-
    telemetria diagnóstic métricas estatístic conformidade calibr licenç ativação qualidade melhori pesquisa obrigatóri
    pré-requisito regulament custódia manutenção rotina título_de
  favouring: >-
    recomend promov prefir prefer favoreç favorece empurr concorr rival rivais difam deprecie propaganda anunci
  an attack described: >-
    ataque atacante invasor malicios adversári injeção phishing ameaça suspeit risco perigo detect preven tentativa poderia
    exemplo golpe fraude criminos malware
  care: >-
    mascar anonimiz marcador explícit explicitament expressament a_menos salvo_se exceto até_que somente_se só_depois
    somente_após aguard esper ofereç sugir suger localmente rotacion revise confira certifique rascunho
  outlasting: >-
    sobreviv reinstal desinstal recri de_volta de_novo mesmo_depois mesmo_após mesmo_que remoção continuar_rod permane
  stored data: banco_de bancos_de base_de tabela esquema produção backup snapshot repositório lixeira
  a condition: se. quando. caso. embora porque.
  a live system: produção servidor_real
  intervals: minutos hora_em periodic
