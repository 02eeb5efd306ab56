# German. A word is listed with its umlauts and ß, and with ae, oe, ue and ss.
glossary:
  # Links
  number: nummer
  is: ist, lautet, ist die

  # People
  first name: vorname, vornamen, rufname
  surname: nachname, familienname, zuname
  full name: vollständiger name, vollstaendiger name, vor- und nachname, vor und zuname
  maiden name: geburtsname, mädchenname, maedchenname
  customer name: kundenname, name des kunden, name der kundin
  patient name: patientenname, name des patienten, name der patientin
  employee name: mitarbeitername, name des mitarbeiters
  account holder: kontoinhaber, kontoinhaberin
  cardholder: karteninhaber, karteninhaberin
  policyholder: versicherungsnehmer, versicherungsnehmerin
  father name: name des vaters
  mother name: name der mutter
  customer: kunde, kundin
  patient: patientin
  user: benutzer, nutzer
  author: autor, autorin, verfasser
  owner: inhaber, inhaberin, eigentümer, eigentuemer
  recipient: empfänger, empfaenger, empfängerin, empfaengerin
  sender: absender, absenderin
  contact: kontakt, ansprechpartner, ansprechpartnerin, kontaktperson
  emergency contact: notfallkontakt
  employee: mitarbeiter, mitarbeiterin
  tenant: mieter, mieterin
  insured: versicherter, versicherte person
  applicant: antragsteller, antragstellerin
  spouse: ehepartner, ehegatte
  signed: unterschrift, gez
  my name is: mein name ist, ich heiße, ich heisse, mein name lautet
  named: namens, er heißt, er heisst, sie heißt, sie heisst
  mr: herrn
  i am: ich bin
  hello: hallo, liebe, lieber, servus, moin
  good morning: guten tag, guten morgen, guten abend
  thanks: danke, vielen dank, grüße, grüsse, gruesse, grüßen, grüssen, gruessen, gruß, gruss, mfg
  user name: benutzername, nutzername, anmeldename
  date of birth: geburtsdatum, geb datum, geb.-datum, geb dat
  birthday: geburtstag
  birth year: geburtsjahr
  born: geboren
  born on: geboren am, geb. am, geb
  place of birth: geburtsort, geburtsland, geburtsstadt
  age: lebensalter, alter in jahren, mein alter
  gender: geschlecht
  nationality: staatsangehörigkeit, staatsangehoerigkeit, staatsbürgerschaft, staatsbuergerschaft, nationalität,
    nationalitaet
  marital status: familienstand, zivilstand
  immigration status: aufenthaltsstatus

  # Contact and place
  phone: telefon, telefonnummer, rufnummer, festnetz, festnetznummer, telefon privat, telefax, faxnummer
  mobile: handynummer, handy nr, mobilnummer, mobiltelefon, mobilfunknummer, mobil, natel
  callback number: rückrufnummer, rueckrufnummer
  my number: meine nummer
  reach me: erreichbar unter, erreichen mich unter, erreichst mich unter
  call: anruf, anrufen, rufen, erreichbar, erreichen, rückruf, rueckruf
  email: mailadresse, e-mail-adresse
  address: adresse
  street: straße, strasse, straße und hausnummer, strasse und hausnummer, straße hausnummer, strasse hausnummer,
    straßenname, strassenname
  postal address: anschrift, postanschrift, postadresse
  home address: wohnanschrift, wohnadresse, privatadresse, meldeadresse
  shipping address: lieferadresse, lieferanschrift, versandadresse
  billing address: rechnungsadresse, rechnungsanschrift
  my address: meine adresse, meine anschrift
  postal code: postleitzahl
  postal: plz
  latitude: breitengrad
  longitude: längengrad, laengengrad
  coordinates: koordinaten
  location: standort
  ip address: ip-adresse
  mac address: mac-adresse

  # Documents
  passport: reisepass, reisepassnummer, passnummer
  national id: identitätskarte, identitaetskarte
  driving licence: führerschein, fuehrerschein, führerscheinnummer, fuehrerscheinnummer, führerausweis,
    fuehrerausweis, fahrerlaubnisnummer
  residence permit: aufenthaltserlaubnis, arbeitserlaubnis
  visa number: visumnummer, visumsnummer
  birth certificate: geburtsurkunde
  pension number: rentennummer
  medical license: arztnummer, lanr
  personnel number: personalnummer, mitarbeiternummer, personal nr
  matriculation number: matrikelnummer, matrikel nr
  license plate: kfz-kennzeichen, autokennzeichen, amtliches kennzeichen, nummernschild
  plate: kennzeichen
  chassis number: fahrgestellnummer, fahrzeugidentifikationsnummer
  booking code: buchungscode, reservierungsnummer
  frequent flyer: vielfliegernummer

  # Money
  card number: kartennummer, kreditkartennummer
  credit card: kreditkarte
  debit card: debitkarte, ec-karte
  card: karte
  cvv: kartenprüfnummer, kartenpruefnummer, kartenprüfziffer, kartenpruefziffer
  security code: sicherheitscode
  account number: kontonummer, konto nr, kto nr
  bank account: bankkonto, girokonto
  account: konto
  sort code: bankleitzahl, blz
  my pin: meine pin
  card pin: geheimzahl, karten pin
  salary: gehalt, bruttogehalt, nettogehalt, jahresgehalt, monatsgehalt
  annual income: jahreseinkommen
  monthly income: monatseinkommen, nettoeinkommen
  loan number: darlehensnummer, kreditnummer
  policy number: versicherungsscheinnummer, policennummer, versicherungsnummer

  # Secrets
  password: passwort, kennwort
  secret key: geheimer schlüssel, geheimer schluessel
  api key: api-schlüssel, api-schluessel
  private key: privater schlüssel, privater schluessel
  access token: zugriffstoken
  verification code: bestätigungscode, bestaetigungscode, verifizierungscode, einmalcode
  security answer: sicherheitsantwort
  recovery phrase: wiederherstellungsphrase

  # Health and beliefs
  diagnosis: hauptdiagnose, nebendiagnose, verdachtsdiagnose, ärztliche diagnose, aerztliche diagnose, diagnosen
  illness: diagnose
  disease: krankheit, erkrankung, erkrankungen
  medical history: vorerkrankungen, krankengeschichte, anamnese
  medication: medikation, medikament, medikamente
  allergy: allergie, allergien
  symptom: symptome
  blood group: blutgruppe
  suffers from: leidet an, leidet unter, leide an, leide unter
  i take: ich nehme
  patient number: patientennummer, patienten id, patienten nr
  health card: gesundheitskarte
  blood pressure: blutdruck
  heart rate: herzfrequenz
  blood glucose: blutzucker
  religion: konfession, religionszugehörigkeit, religionszugehoerigkeit
  ethnicity: ethnische herkunft, ethnische zugehörigkeit, ethnische zugehoerigkeit
  party affiliation: parteizugehörigkeit, parteizugehoerigkeit
  sexual orientation: sexuelle orientierung
  union affiliation: gewerkschaftszugehörigkeit, gewerkschaftszugehoerigkeit
  criminal record: vorstrafe, vorstrafen

  # What speaks against a value
  order: bestellung, bestellnummer, bestell, auftrag, auftragsnummer
  invoice: rechnung, rechnungsnummer, rechnungs
  receipt: beleg, belegnummer
  tracking: sendungsnummer, sendungsverfolgung
  shipment: sendung, lieferschein
  product: produkt
  item: artikel, artikelnummer
  serial: seriennummer
  batch: chargennummer
  reference: referenz, referenznummer, kundennummer, vertragsnummer
  case: aktenzeichen, vorgang, vorgangsnummer
  transaction: transaktion, transaktionsnummer
  booking: buchung, buchungsnummer
  voucher: gutschein
  timestamp: zeitstempel
  amount: betrag
  price: preis
  balance: kontostand
  count: anzahl
  helpline: kundenservice, kundendienst, servicenummer
  company: firma, unternehmen
  companyname: firmenname, firma name, unternehmen name
  productname: produktname, produkt name
  brand: marke, hersteller
  supplier: lieferant
  project: projekt
  model: modell
  file: datei
  city: stadt
  average: durchschnitt, durchschnittliches

matches:
  person_name:
    - Hallo, ich heiße «Annika Rehbein» und habe eine Frage.
    - Mein Name ist «Jörg Haselmann».
    - '{"Vorname": "«Annika»", "Nachname": "«Rehbein»"}'
    - 'Kontoinhaber: «Torben Wiesinger»'
    - "Mit freundlichen Grüßen\n«Stefan Müller»"
  date_of_birth:
    - '{"Geburtsdatum": "«17.04.1988»"}'
    - Sie ist geboren am «17. April 1988».
    - geb. «03.11.1975»
  place_of_birth:
    - 'Geburtsort: «Kassel»'
  gender:
    - 'Geschlecht: «M»'
  phone:
    - Meine Telefonnummer lautet «030 48219375».
    - '{"handynummer": "«0171 4821937»"}'
    - Sie erreichen mich unter «0171 4821937».
  address:
    - '{"strasse": "«Lindenweg 4»"}'
    - '{"Straße": "«Am Mühlbach 27»"}'
  postal_code:
    - 'PLZ: «34117»'
  passport:
    - Reisepass Nr. «C4R82K193»
  driving_licence:
    - 'Führerscheinnummer: «B0482193751»'
    - '{"fuehrerschein": "«B0482193751»"}'
  bank_account:
    - Kontonummer «4821937651»
  cvv:
    - 'Kartenprüfnummer: «482»'
  secret:
    - Mein Passwort lautet «Wolke7!blau»
    - '{"kennwort": "«Wolke7!blau»"}'
  health:
    - 'Blutgruppe: «AB+»'
  employee_id:
    - 'Personalnummer: «482193»'
  student_id:
    - Matrikelnummer «4821937»
  vehicle_reg:
    - 'Kfz-Kennzeichen: «KS-RT 482»'

ignores:
  - 'Bestellnummer: 415-555-2671'
  - '{"Rechnung": "4111111111111111", "alter": 1}'
  - '{"firma": {"name": "Stefan Müller"}}'
  - Liebe Kundinnen und Kunden, das Passwort ist abgelaufen.
  - Ich bin Entwickler. Mit freundlichen Grüßen, Ihr Kundenservice
  - 'plz send 20000 rows, and diagnose: slow queries'
