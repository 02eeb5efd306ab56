# Spanish.
glossary:
  # Links
  number: número, núm, nº, n.º, nro
  is: es, es el, es la
  was: era

  # People
  first name: primer nombre, nombre de pila
  middle name: segundo nombre
  surname: apellido, primer apellido, segundo apellido, apellido paterno, apellido materno
  full name: nombre completo, nombre y apellido, nombres y apellidos, nombre y apellidos, apellidos y nombre,
    apellidos y nombres
  maiden name: apellido de soltera
  customer name: nombre del cliente
  patient name: nombre del paciente, nombre de la paciente
  employee name: nombre del empleado, nombre del trabajador
  student name: nombre del alumno, nombre del estudiante
  passenger name: nombre del pasajero
  applicant name: nombre del solicitante
  holder name: nombre del titular
  account holder: titular de la cuenta
  cardholder: titular de la tarjeta, tarjetahabiente
  father name: nombre del padre
  mother name: nombre de la madre
  spouse name: nombre del cónyuge
  name: nombre
  customer: cliente
  patient: paciente
  user: usuario
  author: autor, autora
  owner: propietario, propietaria, titular
  recipient: destinatario, destinataria
  sender: remitente
  contact: contacto
  contact person: persona de contacto
  emergency contact: contacto de emergencia
  employee: empleado, empleada
  student: alumno, alumna, estudiante
  guest: huésped
  tenant: inquilino, arrendatario
  insured: asegurado, asegurada
  applicant: solicitante
  passenger: pasajero, pasajera
  spouse: cónyuge
  signed: firmado, firmado por, fdo
  my name is: me llamo, mi nombre es, mi nombre completo es
  named: se llama, su nombre es, a nombre de, señor, señora, señorita, doña
  mrs: sra, srta
  dr: dra
  i am: soy
  hello: hola, estimado, estimada, querido, querida
  good morning: buenos días, buenas tardes, buenas noches
  thanks: gracias, saludos, un saludo, saludos cordiales, atentamente, cordialmente, un abrazo
  user name: nombre de usuario, nombre usuario
  date of birth: fecha de nacimiento, fecha nacimiento, fecha nac, fecha de nac, fec nac, f nacimiento
  birthday: cumpleaños
  birth year: año de nacimiento, año nacimiento, anio nacimiento
  born: nacimiento, nacido, nacida, nací, nació
  born on: nacido el, nacida el, nací el, nació el
  place of birth: lugar de nacimiento, lugar nacimiento, ciudad de nacimiento, país de nacimiento
  age: edad
  sex: sexo
  gender: género
  nationality: nacionalidad
  marital status: estado civil
  immigration status: estatus migratorio, situación migratoria

  # Contact and place
  phone: teléfono, tlf, tfno, telf, teléfono fijo, teléfono de contacto, teléfono del cliente
  mobile: móvil, celular
  contact number: número de contacto
  my number: mi número es, mi número es el
  call me: llámame al, llámeme al, llamarme al
  call: llamar, llame, llama, llamada, llamar al, llame al, llama al
  email: correo electrónico
  address: dirección, domicilio
  street: calle
  home address: dirección particular, domicilio particular, dirección de residencia
  postal address: dirección postal
  shipping address: dirección de envío, dirección envío, dirección de entrega, dirección entrega
  billing address: dirección de facturación, dirección facturación
  my address: mi dirección es, mi domicilio es
  postal code: código postal, cod postal
  latitude: latitud
  coordinates: coordenadas
  location: ubicación
  ip address: dirección ip
  mac address: dirección mac

  # Documents
  passport: pasaporte
  national id: documento de identidad, documento identidad, cédula de identidad, cédula de ciudadanía,
    número de cédula, cédula, carné de identidad, carnet de identidad
  driving licence: permiso de conducir, carné de conducir, carnet de conducir, licencia de conducir,
    licencia conducir, licencia de conducción, licencia de manejo
  social security: seguro social
  health number: seguridad social, nuss
  tax id: identificación fiscal, identificación tributaria, cuit, cuil, registro federal de contribuyentes
  voter id: clave de elector, credencial de elector
  residence permit: permiso de residencia, tarjeta de residencia, permiso de trabajo
  visa number: número de visado
  birth certificate: acta de nacimiento, partida de nacimiento, certificado de nacimiento
  military id: cartilla militar, libreta militar
  pension number: número de pensión, número de pensionista
  medical license: número de colegiado, cédula profesional
  employee number: número de empleado, número empleado, código de empleado
  student number: número de estudiante, número de alumno
  license plate: matrícula del vehículo, matrícula del coche, placa del vehículo, número de placa
  plate: matrícula, placa
  chassis number: número de bastidor, número de chasis
  booking code: código de reserva, localizador de reserva, número de reserva
  loyalty card: tarjeta de fidelidad
  frequent flyer: viajero frecuente

  # Money
  card number: número de tarjeta, número tarjeta, número de la tarjeta
  credit card: tarjeta de crédito, tarjeta crédito
  debit card: tarjeta de débito, tarjeta débito
  card: tarjeta
  security code: código de seguridad, código seguridad
  card expiry: vencimiento de la tarjeta, caducidad de la tarjeta
  account number: número de cuenta, número cuenta, num cuenta, nº de cuenta
  bank account: cuenta bancaria, clabe, cbu
  current account: cuenta corriente
  savings account: cuenta de ahorros, cuenta de ahorro
  account: cuenta
  swift code: código swift
  my pin: mi pin
  card pin: pin de la tarjeta
  salary: salario, sueldo, salario bruto, salario neto, salario anual, salario mensual
  annual income: ingresos anuales
  monthly income: ingresos mensuales
  credit score: puntaje de crédito, puntuación de crédito
  loan number: número de préstamo
  policy number: número de póliza, número póliza

  # Secrets
  password: contraseña, contrasenia
  secret key: clave secreta
  api key: clave api, clave de api
  private key: clave privada
  access token: token de acceso
  verification code: código de verificación
  security answer: respuesta de seguridad, respuesta secreta
  recovery phrase: frase de recuperación, frase semilla

  # Health and beliefs
  diagnosis: diagnóstico médico, diagnóstico principal, diagnóstico
  disease: enfermedad
  medical history: antecedentes médicos, historial médico
  medication: medicación, medicamento
  prescription: receta médica
  allergy: alergia
  symptom: síntoma
  disability: discapacidad
  blood group: grupo sanguíneo, tipo de sangre
  diagnosed with: diagnosticado con, diagnosticada con, diagnosticado de, diagnosticada de, me diagnosticaron
  suffers from: padece, padece de, padezco, padezco de, sufre de, sufro de
  i take: estoy tomando
  medical record: historia clínica, número de expediente clínico
  patient number: número de paciente
  health card: tarjeta sanitaria
  blood pressure: presión arterial, tensión arterial
  heart rate: frecuencia cardíaca
  blood glucose: glucemia
  ethnicity: etnia, origen étnico
  political affiliation: afiliación política
  sexual orientation: orientación sexual
  union affiliation: afiliación sindical
  criminal record: antecedentes penales

  # What speaks against a value
  order: pedido, orden
  invoice: factura
  receipt: recibo
  tracking: seguimiento, rastreo, guía
  shipment: envío, albarán
  product: producto
  item: artículo
  serial: número de serie
  batch: lote
  reference: referencia
  transaction: transacción, operación
  booking: reserva
  coupon: cupón
  code: código
  date: fecha
  amount: importe, monto
  price: precio
  balance: saldo
  count: cantidad
  helpline: atención al cliente, línea de ayuda
  company: empresa, compañía
  companyname: empresa nombre, nombre empresa, nombre de la empresa, razón social
  productname: producto nombre
  brand: marca
  store: tienda
  supplier: proveedor
  project: proyecto
  model: modelo
  service: servicio
  file: archivo, fichero
  server: servidor
  city: ciudad
  state: estado, provincia
  country: país
  bank: banco
  team: equipo
  minimum: mínimo, mínima
  maximum: máximo, máxima
  average: promedio

matches:
  person_name:
    - Hola, me llamo «Inés Valcárcel» y tengo una duda.
    - '{"nombre": "«Lucía Fernández»", "apellido_materno": "«Urquiza»"}'
    - 'Estimada «Carmen Ortega»: su pedido ha salido.'
    - 'Nombre y apellidos: «Tomás Ibarra Quiroga»'
    - '{"nombre_cliente": "«Javier Molina»"}'
  date_of_birth:
    - '{"fecha_nacimiento": "«17/04/1988»"}'
    - Nací el «17 de abril de 1988».
    - 'Fecha de nacimiento: «03-11-1975»'
  place_of_birth:
    - 'Lugar de nacimiento: «Zaragoza»'
  age:
    - '{"edad": «34»}'
  gender:
    - 'Sexo: «F»'
  phone:
    - Mi teléfono es «612 345 678»
    - '{"telefono_del_cliente": "«612907415»"}'
    - Llámame al «655 20 41 87» por la tarde.
    - 'Celular: «55 4821 9037»'
  address:
    - '{"direccion_envio": "«Calle del Olmo 14, 3º B»"}'
    - 'Dirección: «Avenida del Puerto 27, Valencia»'
  postal_code:
    - '{"codigoPostal": "«28014»"}'
  passport:
    - Mi número de pasaporte es «PAB482193».
  national_id:
    - 'Cédula de ciudadanía: «1020743918»'
  driving_licence:
    - 'Licencia de conducir: «B48219370»'
  bank_account:
    - Mi número de cuenta es «0482193765».
  cvv:
    - 'Código de seguridad: «482»'
  secret:
    - '{"contraseña": "«Nube7!azul»"}'
    - Mi contraseña es «Nube7!azul»
  one_time_code:
    - Tu código de verificación es «482193»
  health:
    - 'Grupo sanguíneo: «AB+»'
    - '{"alergias": "«penicilina»"}'
  health_id:
    - Historia clínica nº «4821937»
  insurance_policy:
    - 'Número de póliza: «HG-4821937»'
  vehicle_reg:
    - 'Matrícula del vehículo: «4821 KLM»'
  salary:
    - '{"salario": «42000»}'

ignores:
  - 'Número de pedido: 415-555-2671'
  - '{"factura": "4111111111111111", "fecha": "17/04/1988"}'
  - '{"nombre_producto": "Silla Oliver", "empresa": {"nombre": "Carmen Ortega"}}'
  - '{"ciudad_cliente": "Santiago", "edad_minima": 18}'
  - 'Estimado Cliente: la contraseña es obligatoria.'
  - Atentamente, Equipo de Soporte
  - La dirección es incorrecta y el teléfono no funciona.
  - Tofu, Soy Sauce and Soy Milk
