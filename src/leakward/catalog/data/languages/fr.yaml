# French. A word with an apostrophe is listed with the straight one and the curly one.
glossary:
  # Links
  number: numéro, nº, n°
  is: est, est le, c'est, c’est, c'est le, c’est le
  was: était

  # People
  first name: prénom
  middle name: deuxième prénom
  surname: nom de famille, nom famille, nom d'usage, nom d’usage, patronyme
  full name: nom complet, nom et prénom, prénom et nom
  maiden name: nom de jeune fille, nom de naissance, nom naissance
  customer name: nom du client, nom client, nom de la cliente
  patient name: nom du patient, nom patient, nom de la patiente
  employee name: nom du salarié, nom de l'employé, nom de l’employé
  student name: nom de l'élève, nom de l’élève, nom de l'étudiant, nom de l’étudiant
  passenger name: nom du passager
  holder name: nom du titulaire
  beneficiary name: nom du bénéficiaire
  account holder: titulaire du compte
  cardholder: titulaire de la carte
  father name: nom du père
  mother name: nom de la mère
  spouse name: nom du conjoint
  name: nom
  patient: patiente
  user: utilisateur, utilisatrice
  author: auteur, autrice
  owner: propriétaire, titulaire
  recipient: destinataire
  sender: expéditeur, expéditrice
  contact person: personne à contacter
  emergency contact: contact d'urgence, contact d’urgence
  employee: salarié, salariée
  student: étudiant, étudiante
  tenant: locataire
  applicant: demandeur
  passenger: passager, passagère
  beneficiary: bénéficiaire
  signed: signé par
  my name is: je m'appelle, je m’appelle, mon nom est, je me nomme
  undersigned: je soussigné, je soussignée
  named: il s'appelle, il s’appelle, elle s'appelle, elle s’appelle, au nom de, monsieur, madame, mademoiselle
  mrs: mme, mlle
  i am: je suis
  hello: bonjour, bonsoir, salut, cher, chère
  thanks: merci, cordialement, bien à vous, amicalement
  user name: nom d'utilisateur, nom d’utilisateur, nom utilisateur
  date of birth: date de naissance, date naissance, date naiss, ddn
  birthday: date d'anniversaire, date d’anniversaire
  birth year: année de naissance, année naissance
  born: naissance
  born on: né le, née le, né(e) le
  place of birth: lieu de naissance, lieu naissance, ville de naissance, commune de naissance, pays de naissance
  sex: sexe
  gender identity: identité de genre
  nationality: nationalité
  marital status: situation familiale, situation matrimoniale, état civil

  # Contact and place
  phone: téléphone fixe, téléphone du client
  mobile: téléphone portable, tél portable, numéro de portable, numéro portable, mon portable, cellulaire
  my number: mon numéro est, mon numéro est le
  call me: appelez-moi au, appelle-moi au, rappelez-moi au, me rappeler au
  reach me: me joindre au, joignable au, me contacter au
  call: appeler, appelez, appel, joindre
  email: courriel, adresse électronique, adresse mail
  address: adresse
  street: rue, nom de rue, nom de la voie
  postal address: adresse postale
  home address: adresse du domicile, adresse personnelle
  shipping address: adresse de livraison, adresse livraison
  billing address: adresse de facturation, adresse facturation
  my address: mon adresse est, mon adresse est le
  postal code: code postal
  coordinates: coordonnées gps
  ip address: adresse ip
  mac address: adresse mac

  # Documents
  passport: passeport
  national id: carte d'identité, carte d’identité, carte identité, carte nationale d'identité,
    carte nationale d’identité, pièce d'identité, pièce d’identité, numéro de cni
  driving licence: permis de conduire, permis conduire, numéro de permis
  tax id: identifiant fiscal
  voter number: numéro d'électeur, numéro d’électeur, carte d'électeur, carte d’électeur
  residence permit: carte de séjour, permis de séjour, permis de travail
  visa number: numéro de visa
  birth certificate: acte de naissance
  pension number: numéro de retraite, numéro de pension
  employee number: matricule salarié, numéro d'employé, numéro d’employé, numéro de matricule
  student number: numéro étudiant, numéro d'étudiant, numéro d’étudiant
  license plate: plaque d'immatriculation, plaque d’immatriculation, immatriculation du véhicule
  plate: immatriculation
  chassis number: numéro de châssis
  booking reference: référence de réservation, numéro de réservation
  loyalty card: carte de fidélité

  # Money
  card number: numéro de carte, numéro carte, numéro de la carte
  bank card: carte bancaire, carte bleue
  credit card: carte de crédit
  card: carte
  cvv: cryptogramme
  security code: code de sécurité
  card expiry: expiration de la carte
  account number: numéro de compte, numéro compte, n° de compte, num compte
  bank account: compte bancaire
  current account: compte courant
  account: compte
  swift code: code swift, code bic
  card pin: code pin, code confidentiel
  salary: salaire, salaire brut, salaire net, salaire annuel, salaire mensuel
  annual income: revenu annuel, revenus annuels
  monthly income: revenu mensuel, revenus mensuels
  loan number: numéro de prêt
  policy number: numéro de police, police d'assurance, police d’assurance

  # Secrets
  password: mot de passe, mot passe, mdp
  secret key: clé secrète
  api key: clé api, clé d'api, clé d’api
  private key: clé privée
  access token: jeton d'accès, jeton d’accès
  verification code: code de vérification
  security answer: réponse secrète, réponse de sécurité
  recovery phrase: phrase de récupération

  # Health and beliefs
  diagnosis: diagnostic médical, diagnostic principal
  disease: maladie, pathologie
  medical history: antécédents médicaux
  medication: médicament, traitement en cours
  prescription: ordonnance médicale
  allergy: allergie
  symptom: symptôme
  blood group: groupe sanguin
  suffers from: souffre de, souffre d'un, souffre d’un, souffre d'une, souffre d’une, atteint de, atteinte de
  diagnosed with: on m'a diagnostiqué, on m’a diagnostiqué
  medical record: dossier médical
  patient number: numéro de patient, numéro patient, identifiant patient
  health insurance number: numéro d'assuré, numéro d’assuré, numéro de mutuelle
  blood pressure: tension artérielle, pression artérielle
  heart rate: fréquence cardiaque
  blood glucose: glycémie
  ethnicity: origine ethnique, ethnie
  political opinion: opinion politique, opinions politiques
  political affiliation: appartenance politique
  sexual orientation: orientation sexuelle
  union affiliation: appartenance syndicale
  criminal record: casier judiciaire

  # What speaks against a value
  order: commande
  invoice: facture
  tracking: suivi
  parcel: colis
  product: produit
  serial: numéro de série
  case: dossier
  id: identifiant
  amount: montant
  price: prix
  balance: solde
  count: quantité
  helpline: service client, numéro vert
  company: entreprise, société
  companyname: société nom, entreprise nom, nom de l'entreprise, nom de l’entreprise, raison sociale
  productname: produit nom
  brand: marque
  store: magasin, boutique
  supplier: fournisseur
  project: projet
  model: modèle
  file: fichier
  server: serveur
  city: ville
  country: pays
  bank: banque
  average: moyen, moyenne

matches:
  person_name:
    - Bonjour, je m'appelle «Maëlle Kervadec» et j'ai une question.
    - Je m’appelle «Thibault Rouvière».
    - '{"nom": "«Claire Dubois»", "prenom": "«Maëlle»"}'
    - 'Nom de famille : «Kervadec»'
    - Je soussignée «Odile Brassac», certifie ce qui suit.
    - Cordialement, «Pierre Lefebvre»
  date_of_birth:
    - '{"dateNaissance": "«17/04/1988»"}'
    - Elle est née le «17 avril 1988».
    - 'Date de naissance : «03.11.1975»'
  place_of_birth:
    - 'Lieu de naissance : «Nantes»'
  age:
    - 'Âge : «34»'
  gender:
    - 'Sexe : «F»'
  phone:
    - '{"numero_telephone": "«0648219375»"}'
    - Appelez-moi au «06 48 21 93 75».
    - Mon numéro de portable est le «0648219375».
  address:
    - '{"adresse_livraison": "«14 rue des Tilleuls»"}'
    - 'Adresse : «27 impasse du Moulin, Rennes»'
  postal_code:
    - 'Code postal : «35000»'
  passport:
    - Passeport n° «19AK48219»
  national_id:
    - Carte d'identité n° «X4RT82193»
  driving_licence:
    - 'Permis de conduire : «148219370652»'
  bank_account:
    - 'Numéro de compte : «04821937651»'
  cvv:
    - 'Cryptogramme : «482»'
  secret:
    - '{"mot_de_passe": "«Nuage7!bleu»"}'
    - Mon mot de passe est «Nuage7!bleu»
  health:
    - 'Groupe sanguin : «A+»'
  vehicle_reg:
    - 'Plaque d''immatriculation : «GK-482-RT»'

ignores:
  - 'Numéro de commande : 415-555-2671'
  - '{"facture": "4111111111111111", "nombre": 34, "genre": "other"}'
  - '{"nom_produit": "Chaise Oliver", "societe": {"nom": "Claire Dubois"}}'
  - Madame, Monsieur, le mot de passe est obligatoire.
  - Cordialement, Service Client
  - Je suis Désolé, cette adresse est introuvable.
