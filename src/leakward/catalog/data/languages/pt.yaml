# Portuguese, of Brazil and of Portugal.
glossary:
  # Links
  number: número, nº, n.º
  is: é, é o, é a
  was: era

  # People
  first name: primeiro nome, nome próprio
  middle name: nome do meio
  surname: sobrenome, último nome
  full name: nome completo, nome e sobrenome
  maiden name: nome de solteira
  customer name: nome do cliente, nome da cliente
  patient name: nome do paciente, nome da paciente, nome do utente
  employee name: nome do funcionário
  student name: nome do aluno, nome da aluna
  passenger name: nome do passageiro
  holder name: nome do titular
  account holder: titular da conta
  cardholder: titular do cartão
  name on card: nome no cartão
  father name: nome do pai, nome pai
  mother name: nome da mãe, nome mãe
  spouse name: nome do cônjuge
  name: nome
  customer: cliente
  patient: paciente, utente
  user: usuário, utilizador
  author: autor, autora
  owner: proprietário, proprietária, titular, responsável
  recipient: destinatário, destinatária
  sender: remetente
  contact: contato, contacto
  emergency contact: contato de emergência, contacto de emergência
  employee: funcionário, funcionária, colaborador
  student: aluno, aluna
  guest: hóspede
  tenant: locatário, inquilino
  insured: segurado, segurada
  applicant: requerente, solicitante
  passenger: passageiro, passageira
  spouse: cônjuge
  signed: assinado, assinado por
  my name is: meu nome é, me chamo, chamo-me, meu nome completo é
  named: se chama, chama-se, em nome de, senhor, senhora
  mrs: sra, srta
  dr: dra
  i am: eu sou, sou o, sou a, aqui é o, aqui é a
  hello: olá, oi, prezado, prezada, caro, querido, querida
  good morning: bom dia, boa tarde, boa noite
  thanks: obrigado, obrigada, atenciosamente, cordialmente, cumprimentos, abraço
  user name: nome de usuário, nome usuário, nome de utilizador
  date of birth: data de nascimento, data nascimento, data nasc, data de nasc, dt nascimento, dt nasc
  birthday: data de aniversário
  birth year: ano de nascimento, ano nascimento
  born: nascimento, nascido, nascida, nasci, nasceu
  born on: nascido em, nascida em, nasceu em, nasci em, nasci no dia
  place of birth: local de nascimento, local nascimento, naturalidade, cidade natal
  age: idade
  sex: sexo
  gender: gênero
  nationality: nacionalidade
  marital status: estado civil

  # Contact and place
  phone: telefone, fone, telefone fixo, telefone de contato, telefone para contato, telefone do cliente
  mobile: celular, telemóvel
  contact number: número de contato, número de contacto
  my number: meu número é, meu número é o
  call me: me liga no, me ligue no, ligue-me para
  call: ligar, ligue, ligação, ligar para, ligue para
  email: correio eletrônico
  address: endereço, morada
  street: rua, logradouro
  home address: endereço residencial
  full address: endereço completo
  shipping address: endereço de entrega, endereço entrega, morada de entrega
  billing address: endereço de cobrança, endereço cobrança, morada de faturação
  my address: meu endereço é, minha morada é
  postal code: cep, código postal
  coordinates: coordenadas
  location: localização
  ip address: endereço ip, endereço de ip
  mac address: endereço mac

  # Documents
  passport: passaporte
  national id: documento de identidade, bilhete de identidade, número de identidade, cédula de identidade
  driving licence: carteira de motorista, carteira de habilitação, carteira nacional de habilitação, carta de condução
  pension number: segurança social, número do benefício
  tax id: inscrição estadual, identificação fiscal
  residence permit: autorização de residência, título de residência, rnm
  visa number: número do visto
  birth certificate: certidão de nascimento
  military id: certificado de reservista
  employee number: número do funcionário, matrícula do funcionário
  student number: número de aluno, matrícula do aluno
  license plate: placa do veículo, placa veículo, placa do carro, matrícula do veículo
  plate: placa
  chassis number: chassi
  booking code: código de reserva, código da reserva, número da reserva
  loyalty card: cartão fidelidade, cartão de fidelidade

  # Money
  card number: número do cartão, número cartão, número de cartão
  credit card: cartão de crédito, cartão crédito
  debit card: cartão de débito, cartão débito
  card: cartão
  security code: código de segurança, código segurança
  card expiry: validade do cartão, validade cartão
  account number: número da conta, número conta, número de conta
  bank account: conta bancária
  current account: conta corrente
  savings account: conta poupança
  account: conta
  my pin: meu pin
  card pin: pin do cartão
  salary: salário, salário bruto, salário líquido, remuneração
  annual income: renda anual, rendimento anual
  monthly income: renda mensal, rendimento mensal
  credit score: score de crédito, pontuação de crédito
  loan number: número do empréstimo
  policy number: número da apólice, número apólice

  # Secrets
  password: senha, palavra-passe
  secret key: chave secreta
  api key: chave api, chave de api, chave da api
  private key: chave privada
  access token: token de acesso
  verification code: código de verificação
  security answer: resposta de segurança, resposta secreta
  recovery phrase: frase de recuperação

  # Health and beliefs
  diagnosis: diagnóstico
  disease: doença
  medical history: histórico médico
  medication: medicação, medicamento
  prescription: receita médica
  allergy: alergia
  symptom: sintoma
  blood group: tipo sanguíneo, grupo sanguíneo
  diagnosed with: diagnosticado com, diagnosticada com
  suffers from: sofre de, sofro de
  i take: estou tomando, faço uso de, faz uso de
  medical record: prontuário
  patient number: número de utente, número do paciente
  health card: cartão de saúde, carteirinha do plano
  blood pressure: pressão arterial
  heart rate: frequência cardíaca
  blood glucose: glicemia
  religion: religião
  ethnicity: etnia, origem étnica, raça/cor, cor/raça
  political affiliation: filiação partidária
  sexual orientation: orientação sexual
  union affiliation: filiação sindical
  criminal record: antecedentes criminais, registo criminal

  # What speaks against a value
  order: pedido, encomenda
  invoice: fatura, nota fiscal, boleto
  receipt: recibo
  tracking: rastreio, rastreamento
  ticket: protocolo, chamado
  product: produto
  serial: número de série
  batch: lote
  reference: referência
  transaction: transação
  booking: reserva
  coupon: cupom
  code: código
  price: preço
  balance: saldo
  count: quantidade
  version: versão
  helpline: central de atendimento, ouvidoria, apoio ao cliente
  company: empresa
  companyname: empresa nome, nome empresa, nome da empresa, razão social, nome fantasia
  productname: produto nome
  brand: marca
  store: loja
  supplier: fornecedor
  project: projeto
  model: modelo
  service: serviço
  file: arquivo, ficheiro
  server: servidor
  city: cidade
  state: estado
  country: país
  bank: banco
  team: equipe, equipa
  minimum: mínimo, mínima
  maximum: máximo, máxima

matches:
  person_name:
    - Oi, meu nome é «Beatriz Valadares» e preciso de ajuda.
    - '{"nome": "«João Teixeira»", "sobrenome": "«Albuquerque»"}'
    - Prezada «Camila Ribeiro», o pedido saiu.
    - 'Nome da mãe: «Helena Prates Nogueira»'
    - Chamo-me «Duarte Sequeira».
  date_of_birth:
    - '{"data_nascimento": "«17/04/1988»"}'
    - Nasci em «17 de abril de 1988».
  place_of_birth:
    - 'Naturalidade: «Recife»'
  age:
    - 'Idade: «34»'
  gender:
    - '{"sexo": "«M»"}'
  phone:
    - Meu celular é «(11) 98472-1936»
    - '{"telemovel": "«912 480 375»"}'
    - 'Telefone para contato: «21 3482-1937»'
  address:
    - '{"logradouro": "«Rua das Acácias, 140»"}'
    - 'Endereço: «Travessa do Moinho 27, Braga»'
  postal_code:
    - CEP «04538-133»
  passport:
    - Passaporte nº «FK482193»
  driving_licence:
    - 'Carteira de motorista: «04821937651»'
  bank_account:
    - 'Conta corrente: «48219376»'
  cvv:
    - '{"codigo_seguranca": "«482»"}'
  card_expiry:
    - 'Validade do cartão: «09/29»'
  secret:
    - '{"senha": "«Nuvem7!azul»"}'
    - A minha palavra-passe é «Nuvem7!azul»
  health:
    - 'Tipo sanguíneo: «O+»'
  health_id:
    - 'Prontuário: «4821937»'
  vehicle_reg:
    - 'Placa do veículo: «QRT4B82»'

ignores:
  - 'Número do pedido: 415-555-2671'
  - '{"nota_fiscal": "4111111111111111", "data": "17/04/1988"}'
  - '{"nome_produto": "Cadeira Oliver", "cidade": "Vitória", "quantidade": 34}'
  - Prezado Cliente, a senha é obrigatória.
  - Informe nome e endereço para continuar.
  - Atenciosamente, Equipe de Suporte
