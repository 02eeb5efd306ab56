# Word lists that no one category owns. Each is a string of lower-case words; a key of several words is run together.

# At the end of a key, these add nothing: `phone_number_raw` is a `phone`.
neutral: >-
  number numbers num no nr value values val str string raw text digits list primary secondary plain is was e v
  male female
# In some languages the owner comes last: `telefono_del_cliente` is a `teléfono`.
neutral_abroad: >-
  de del du des der do da la le cliente paciente usuario utilisateur titular titulaire kunden empleado patienten
  mitarbeiters salarie funcionario utente aluno alumno contacto contato particular privat

postpositions: का की के ka ki ke

# Keys under which error trackers send lines of source code.
source_keys: context_line pre_context post_context

# What a form's `against` names. `keys` count at the end of a key or of the words before a value, `within` anywhere
# in the path of keys.
against:
  numbers:
    keys: >-
      id ids uid uuid guid sid pid key ref code hash digest checksum crc etag nonce seed salt signature fingerprint
      cursor offset index sequence seq version revision build commit sha trace span session request event job run
      time timestamp ts date at epoch created updated modified expires expiry exp iat nbf start end since until
      duration elapsed latency uptime ttl timeout seconds ms us ns nano nanos micros millis
      count total sum min max mean avg size length bytes memory rss free used usage limit capacity tokens
      took amount price balance cost score rand random thread inode address owner project awsaccount accountid
  goods:
    keys: >-
      order invoice receipt tracking shipment awb sku part item product serial model batch lot ticket case booking
      reference transaction txn utr rrn isbn ean upc gtin barcode coupon voucher
      fedex ups usps dhl parcel package consignment waybill confirmation reservation policy claim po catalog catalogue
      rewards loyalty giftcard room patent permit docket issn doi ndc asin
  versions:
    keys: version ver release build firmware revision section chapter clause oid sdk driver
    within: version versions modules packages dependencies libraries requirements
  helplines:
    keys: hotline helpline tollfree supportline infoline switchboard customerservice customercare callcenter hours
  servers:
    keys_only: true
    keys: host hostname server serveraddress serveraddr serverip hostip hostaddress nameserver dns gateway netmask upstream
  messages:
    keys: messageid contentid inreplyto references
  things:
    keys_only: true
    keys: >-
      brand brandname company companyname organization organisation business merchant store shop vendor supplier venue
      product productname city cityname state county district country place voice voicename font model modelname

# What a form's `support` names.
support:
  calls: >-
    phone telephone tel ph mobile mob cell cellphone fax landline whatsapp sms text txt texted call called calling calls
    callback caller ring dial dialed dialled reach reached contact contacted answering voicemail desk office home
  network: >-
    ip ips ipv address addr from ping dns resolver login logged connect connected connecting connection request requests
    client remote peer origin source src dst blocked block banned allow deny firewall traffic ssh vpn proxy host server
    attacker visitor

# Between a label and a number, these show that the number is about something else.
other_subjects: >-
  and or but not for order invoice ticket reference transaction amount balance price cost costs limit fee total sold
  expires expired expiry issued updated changed created since until died

# A whole value that stands in for a real one.
placeholders: >-
  null none nil undefined nan na true false yes no unknown empty blank missing notset unset notprovided notavailable
  notapplicable redacted filtered masked hidden removed scrubbed sanitized omitted anonymous placeholder todo tbd
  string str text int integer number float bool boolean object array bytes any optional required default auto ok
  enabled disabled valid invalid keyword varchar nvarchar textarea
placeholders_abroad: >-
  ninguno ninguna desconocido vacío aucun aucune inconnu néant keine kein unbekannt leer nenhum nenhuma desconhecido
  contraseña motdepasse passwort kennwort senha

# A value with one of these is a message or a description of the field, not its content.
remarks: >-
  required invalid must should cannot please enter missing incorrect expected provide provided your user's patient's
  customer's field characters
remarks_abroad: >-
  obligatorio obligatoria requerido requerida inválido inválida incorrecto incorrecta debe introduce introduzca ingrese
  obligatoire requis requise invalide doit veuillez saisissez pflichtfeld erforderlich ungültig ungültige ungültiges
  bitte muss eingeben obrigatório obrigatória incorreto incorreta deve digite informe
articles: the this your

# Text taken from a web page or a PDF loses the space before inline code: "with the@app.route decorator".
before_code: the an this its with via by using use add and or of as like

not_names: >-
  the this that a an is are was not and or of for to in your my our their please unknown anonymous guest admin
  administrator root system bot assistant agent user customer patient client name first last full given family
  middle default support team service account api sdk app server
  inc ltd llc llp gmbh corp corporation co company limited pvt plc technologies labs

# With one of these, a name beside an email address or a phone number is not a person's.
not_people: >-
  group holdings industries enterprises solutions systems software services partners associates consulting agency media
  studio studios ventures capital traders trading logistics motors foods bank insurance store stores shop market mart
  cafe coffee bakery kitchen restaurant pizza hotel clinic hospital dental pharmacy health school college university
  academy institute foundation club office branch warehouse headquarters department desk helpdesk center centre
  sales billing accounts marketing security engineering operations careers hr notifications notification alerts alert
  newsletter news digest updates update report reminder daily weekly monthly mailer email mail list order orders
  invoice receipt payment checkout cart plan subscription trial password reset login signup sign signed welcome form
  page event campaign project workspace organization organisation business actions ai cloud

# Words that open a sentence or a line, and are no part of the name after them.
before_names: >-
  to from cc bcc by for with and or contact email mail ask ping tell call invite add send message notify please thanks
  regards dear hi hello author maintainer copyright

# A value of only these is a field's caption. Those that are also surnames count as a name when they stand alone.
captions: >-
  address addresses addr street line house flat apartment apt suite unit building floor number no city town state
  province region county district country zip postal post code postcode pincode landmark locality home work billing
  shipping delivery mailing residential permanent current full first last middle given family maiden name surname
  forename email e mail phone mobile telephone contact date birth dob age gender medical history health condition
  conditions diagnosis medication medications allergies symptoms blood group type status notes description details
  information value id amount optional etc and or of
captions_and_surnames: street house post home town blood
