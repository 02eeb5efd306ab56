# Hindi, in Devanagari and romanised. A letter with a nukta has two encodings that look alike, and is often typed
# without it, so such a word is listed three times.
glossary:
  # Links
  number: नंबर, का नंबर, ka number, नम्बर, नं, संख्या, क्रमांक, sankhya
  is: है, hai

  # People
  first name: पहला नाम, प्रथम नाम
  surname: उपनाम, कुलनाम, सरनेम, अंतिम नाम
  full name: पूरा नाम, pura naam, poora naam
  customer name: ग्राहक का नाम, ग्राहक नाम
  patient name: मरीज़ का नाम, मरीज़ का नाम, मरीज का नाम, रोगी का नाम
  employee name: कर्मचारी का नाम
  student name: छात्र का नाम, छात्रा का नाम, विद्यार्थी का नाम
  passenger name: यात्री का नाम
  applicant name: आवेदक का नाम
  beneficiary name: लाभार्थी का नाम
  account holder: खाताधारक, खाताधारक का नाम, खाता धारक का नाम
  father name: पिता का नाम, pita ka naam
  mother name: माता का नाम, माँ का नाम, mata ka naam
  spouse name: पति का नाम, पत्नी का नाम, pati ka naam, patni ka naam
  name: नाम, naam
  my name is: मेरा नाम, मेरा पूरा नाम, mera naam, mera nam, mera name
  his name is: उसका नाम, उनका नाम
  named: uska naam, unka naam
  mr: श्री
  mrs: श्रीमती, सुश्री
  dr: डॉ
  hello: नमस्ते, प्रिय, namaste, namaskar
  thanks: धन्यवाद, dhanyavad, dhanyawad, shukriya
  user name: उपयोगकर्ता नाम, यूज़रनेम, यूज़रनेम, यूजरनेम
  date of birth: जन्म तिथि, जन्म की तारीख, जन्म तारीख, जन्म दिनांक, janm tithi, janam tithi, janma tithi
  birthday: जन्मदिन, janmdin, janamdin
  birth year: जन्म वर्ष, जन्म का वर्ष
  born: जन्म, mera janm, mera janam
  place of birth: जन्म स्थान, janm sthan
  age: उम्र, आयु, meri umar, meri umr
  gender: लिंग
  nationality: राष्ट्रीयता, नागरिकता
  marital status: वैवाहिक स्थिति

  # Contact and place
  phone: फ़ोन, फ़ोन, फोन, दूरभाष, टेलीफ़ोन, टेलीफ़ोन, टेलीफोन
  mobile: मोबाइल, मोबाईल
  whatsapp: व्हाट्सएप, व्हाट्सऐप
  contact number: संपर्क नंबर, संपर्क सूत्र, संपर्क संख्या
  contact: संपर्क, सम्पर्क, sampark
  my number: मेरा नंबर, मेरा नम्बर, mera number, mera no
  call: कॉल
  email: ईमेल, ई-मेल
  address: पता, pata
  permanent address: स्थायी पता, स्थाई पता
  home address: घर का पता, वर्तमान पता, निवास का पता, ghar ka pata
  mailing address: पत्राचार का पता, डाक का पता
  my address: मेरा पता, mera pata, mera address
  postal code: पिन कोड, डाक कोड
  latitude: अक्षांश
  longitude: देशांतर
  ip address: आईपी पता, आईपी एड्रेस

  # Documents
  aadhaar: आधार, आधार कार्ड
  pan: पैन, पैन कार्ड, स्थायी खाता संख्या
  gstin: जीएसटी, जीएसटीआईएन
  passport: पासपोर्ट
  voter id: मतदाता पहचान पत्र, वोटर आईडी, वोटर कार्ड
  national id: पहचान पत्र, pehchan patra
  driving licence: ड्राइविंग लाइसेंस, चालक लाइसेंस
  ration card: राशन कार्ड, rashan card
  birth certificate: जन्म प्रमाण पत्र
  visa number: वीज़ा नंबर, वीज़ा नंबर, वीजा नंबर, वीज़ा संख्या, वीज़ा संख्या, वीजा संख्या
  uan: यूएएन
  pension number: पेंशन संख्या, पीपीओ नंबर, पीएफ नंबर
  employee id: कर्मचारी आईडी, कर्मचारी संख्या, कर्मचारी कोड
  roll number: रोल नंबर, अनुक्रमांक
  vehicle number: वाहन संख्या, वाहन नंबर, गाड़ी नंबर, गाड़ी नंबर, गाडी नंबर, गाड़ी का नंबर, गाड़ी का नंबर, गाडी का नंबर,
    gaadi number, gadi number, gaadi ka number
  chassis number: चेसिस नंबर
  pnr: पीएनआर

  # Money
  card number: कार्ड नंबर, कार्ड संख्या
  credit card: क्रेडिट कार्ड
  debit card: डेबिट कार्ड, एटीएम कार्ड
  card: कार्ड
  cvv: सीवीवी
  account number: खाता संख्या, खाता नंबर, खाता क्रमांक, खाता नं, अकाउंट नंबर, khata number, khata sankhya, khata no
  bank account: बैंक खाता, बैंक अकाउंट, bank khata
  savings account: बचत खाता
  account: खाता, खाते
  ifsc: आईएफएससी, आईएफएससी कोड
  upi id: यूपीआई, यूपीआई आईडी
  pin: पिन
  atm pin: एटीएम पिन
  upi pin: यूपीआई पिन
  my pin: mera pin
  salary: वेतन, तनख्वाह, सैलरी, tankhwah
  annual income: वार्षिक आय
  monthly income: मासिक आय
  cibil score: सिबिल स्कोर
  loan number: ऋण संख्या, लोन नंबर
  policy number: पॉलिसी नंबर, पॉलिसी संख्या

  # Secrets
  password: पासवर्ड
  otp: ओटीपी
  verification code: सत्यापन कोड

  # Health and beliefs
  diagnosis: निदान
  disease: बीमारी, रोग, bimari, beemari
  medication: दवा, दवाई, दवाइयाँ, dawai
  allergy: एलर्जी
  blood group: रक्त समूह, ब्लड ग्रुप
  abha: आभा, आभा आईडी
  health id: स्वास्थ्य आईडी, आयुष्मान कार्ड
  patient id: रोगी आईडी, मरीज़ आईडी, मरीज़ आईडी, मरीज आईडी
  blood pressure: रक्तचाप, ब्लड प्रेशर
  religion: धर्म
  caste: जाति
  gotra: गोत्र

  # What speaks against a value
  order: ऑर्डर, आर्डर
  invoice: चालान, बिल, इनवॉइस
  receipt: रसीद
  tracking: ट्रैकिंग
  ticket: टिकट, शिकायत
  reference: संदर्भ
  transaction: लेनदेन, लेन-देन, ट्रांज़ैक्शन, ट्रांज़ैक्शन, ट्रांजैक्शन
  booking: बुकिंग
  product: उत्पाद
  amount: राशि, रकम
  price: कीमत, मूल्य
  helpline: हेल्पलाइन, टोल फ़्री, टोल फ़्री, टोल फ्री
  company: कंपनी
  store: दुकान
  file: फ़ाइल, फ़ाइल, फाइल
  city: शहर
  minimum: न्यूनतम
  maximum: अधिकतम
  average: औसत

matches:
  person_name:
    - मेरा नाम «कविता रावत» है।
    - 'नाम: «मोहन बिष्ट»'
    - '{"पिता का नाम": "«दिनेश रावत»"}'
    - श्रीमती «कविता रावत» ने आवेदन किया।
    - mera naam «Kavita Rawat» hai
    - मेरा नाम है «मोहन बिष्ट»।
  date_of_birth:
    - 'जन्म तिथि: «१७/०४/१९८८»'
    - मेरी जन्मतिथि «17 अप्रैल 1988» है।
    - meri janm tithi «17-04-1988» hai
  age:
    - 'उम्र: «३४»'
  phone:
    - मेरा फ़ोन नंबर «९८४७२ १९३६५» है।
    - मोबाइल नं. «9847219365»
    - mera number «9847219365» hai
    - '{"फोन": "«0141 2482193»"}'
  address:
    - '{"स्थायी पता": "«मकान 12, शांति नगर, जयपुर»"}'
    - 'पता: «मकान 12, शांति नगर, जयपुर»'
  postal_code:
    - मेरा पिन कोड «३०२०१७» है।
  aadhaar:
    - मेरा आधार नंबर «४८२१ ९३७६ ५०१४» है।
    - आधार का नंबर «4821 9376 5014»
  pan:
    - 'पैन कार्ड: «bqrpk4821m»'
  passport:
    - पासपोर्ट संख्या «K4821937»
  voter_id:
    - 'मतदाता पहचान पत्र: «RJX4821937»'
  bank_account:
    - 'खाता संख्या: «४८२१९३७६५०१»'
    - mera khata number «48219376501» hai
  account_pin:
    - मेरा एटीएम पिन «४८२१» है।
  one_time_code:
    - आपका ओटीपी «४८२१९३» है।
  secret:
    - 'पासवर्ड: «Badal7!neel»'
  health:
    - 'रक्त समूह: «B+»'
  booking_reference:
    - पीएनआर «4821937650»

ignores:
  - 'ऑर्डर नंबर: 415-555-2671'
  - '{"चालान संख्या": "4111111111111111"}'
  - मेरा नाम क्या है?
  - मुझे पता है कि 3 दिन लगेंगे।
  - इस आधार पर 2024 में 15 लोग चुने गए।
  - प्रिय ग्राहक, आपका पासवर्ड बदल गया है।
  - 'न्यूनतम आयु: 18'
  - mujhe pata hai ki 3 din lagenge
