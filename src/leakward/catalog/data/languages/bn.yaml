# Bengali. A letter with a nukta has two encodings that look alike, so such a word is listed twice.
glossary:
  # Links
  number: নম্বর, নাম্বার, নং
  is: হল, হলো, হচ্ছে

  # People
  first name: প্রথম নাম
  surname: শেষ নাম, বংশনাম
  full name: পুরো নাম, পূর্ণ নাম, সম্পূর্ণ নাম
  customer name: গ্রাহকের নাম
  patient name: রোগীর নাম
  employee name: কর্মচারীর নাম, কর্মীর নাম
  student name: শিক্ষার্থীর নাম, ছাত্রের নাম, ছাত্রীর নাম
  passenger name: যাত্রীর নাম
  applicant name: আবেদনকারীর নাম
  candidate name: প্রার্থীর নাম
  nominee name: নমিনির নাম
  account holder: হিসাবধারীর নাম
  father name: পিতার নাম, বাবার নাম
  mother name: মাতার নাম, মায়ের নাম, মায়ের নাম
  spouse name: স্বামীর নাম, স্ত্রীর নাম
  guardian name: অভিভাবকের নাম
  name: নাম
  my name is: আমার নাম, আমার পুরো নাম, amar naam, amar nam
  his name is: তাঁর নাম
  mr: জনাব, শ্রী
  mrs: শ্রীমতী, জনাবা
  dr: ডাঃ, ডা.
  hello: নমস্কার, প্রিয়, প্রিয়
  thanks: ধন্যবাদ
  user name: ব্যবহারকারীর নাম, ইউজারনেম
  date of birth: জন্ম তারিখ, জন্মের তারিখ, jonmo tarikh
  birthday: জন্মদিন
  birth year: জন্ম সাল
  born: জন্ম
  place of birth: জন্ম স্থান
  age: বয়স, বয়স
  gender: লিঙ্গ
  nationality: জাতীয়তা, জাতীয়তা, নাগরিকত্ব
  marital status: বৈবাহিক অবস্থা

  # Contact and place
  phone: ফোন, টেলিফোন, দূরভাষ
  mobile: মোবাইল, মুঠোফোন
  whatsapp: হোয়াটসঅ্যাপ, হোয়াটসঅ্যাপ
  contact number: যোগাযোগের নম্বর, যোগাযোগ নম্বর
  contact: যোগাযোগ
  my number: আমার নম্বর, আমার নাম্বার, amar number
  call: কল
  email: ইমেল, ইমেইল, ই-মেইল
  address: ঠিকানা, thikana
  permanent address: স্থায়ী ঠিকানা, স্থায়ী ঠিকানা
  home address: বর্তমান ঠিকানা, বাড়ির ঠিকানা, বাড়ির ঠিকানা, বাসার ঠিকানা
  my address: আমার ঠিকানা, amar thikana
  postal code: পোস্ট কোড, পোস্টাল কোড, ডাক কোড
  pin code: পিন কোড
  latitude: অক্ষাংশ
  longitude: দ্রাঘিমাংশ
  ip address: আইপি ঠিকানা

  # Documents
  national id: জাতীয় পরিচয়পত্র, জাতীয় পরিচয়পত্র, জাতীয় পরিচয় পত্র, জাতীয় পরিচয় পত্র, এনআইডি
  aadhaar: আধার, আধার কার্ড
  pan: প্যান, প্যান কার্ড
  tax id: টিআইএন, ই-টিন, কর শনাক্তকরণ নম্বর
  passport: পাসপোর্ট
  voter id: ভোটার আইডি, ভোটার কার্ড, ভোটার নম্বর
  driving licence: ড্রাইভিং লাইসেন্স
  ration card: রেশন কার্ড
  birth certificate: জন্ম নিবন্ধন, জন্ম সনদ
  visa number: ভিসা নম্বর
  pension number: পেনশন নম্বর
  employee id: কর্মচারী আইডি, কর্মী আইডি
  roll number: রোল নম্বর, রোল নং
  vehicle number: গাড়ির নম্বর, গাড়ির নম্বর
  chassis number: চেসিস নম্বর
  pnr: পিএনআর

  # Money
  card number: কার্ড নম্বর, কার্ড নং, কার্ডের নম্বর
  credit card: ক্রেডিট কার্ড
  debit card: ডেবিট কার্ড
  card: কার্ড
  cvv: সিভিভি
  account number: হিসাব নম্বর, হিসাব নং, অ্যাকাউন্ট নম্বর, অ্যাকাউন্ট নং, একাউন্ট নম্বর, একাউন্ট নাম্বার
  bank account: ব্যাংক হিসাব, ব্যাংক অ্যাকাউন্ট, ব্যাঙ্ক অ্যাকাউন্ট
  account: অ্যাকাউন্ট, একাউন্ট
  routing number: রাউটিং নম্বর
  ifsc: আইএফএসসি, আইএফএসসি কোড
  upi id: ইউপিআই, ইউপিআই আইডি
  pin: পিন
  atm pin: এটিএম পিন
  salary: বেতন
  annual income: বার্ষিক আয়, বার্ষিক আয়
  monthly income: মাসিক আয়, মাসিক আয়
  loan number: ঋণ নম্বর
  policy number: পলিসি নম্বর

  # Secrets
  password: পাসওয়ার্ড, পাসওয়ার্ড
  otp: ওটিপি
  verification code: যাচাইকরণ কোড, ভেরিফিকেশন কোড

  # Health and beliefs
  diagnosis: রোগ নির্ণয়, রোগ নির্ণয়
  disease: রোগ, অসুখ
  medication: ওষুধ, ঔষধ
  allergy: অ্যালার্জি, এলার্জি
  symptom: উপসর্গ
  blood group: রক্তের গ্রুপ, ব্লাড গ্রুপ
  health card: স্বাস্থ্য কার্ড, স্বাস্থ্যসাথী কার্ড
  patient id: রোগীর আইডি
  blood pressure: রক্তচাপ
  religion: ধর্ম

  # What speaks against a value
  order: অর্ডার
  invoice: চালান, বিল, ইনভয়েস, ইনভয়েস
  receipt: রসিদ, রশিদ
  tracking: ট্র্যাকিং
  ticket: টিকিট
  reference: রেফারেন্স, স্মারক
  transaction: লেনদেন, ট্রানজেকশন
  booking: বুকিং
  product: পণ্য, পণ্যের
  amount: পরিমাণ
  price: দাম, মূল্য
  helpline: হেল্পলাইন, হটলাইন
  company: কোম্পানি, কোম্পানির, প্রতিষ্ঠানের
  store: দোকানের
  file: ফাইলের
  project: প্রকল্পের
  bank: ব্যাংকের
  school: বিদ্যালয়ের, বিদ্যালয়ের, স্কুলের
  city: শহরের
  place: গ্রামের, জেলার
  minimum: সর্বনিম্ন, ন্যূনতম
  maximum: সর্বোচ্চ
  average: গড়, গড়

matches:
  person_name:
    - আমার নাম «তানিয়া মজুমদার»।
    - 'নাম: «সুব্রত পাল»'
    - '{"পিতার নাম": "«রফিক তালুকদার»"}'
    - জনাব «রফিক তালুকদার» আবেদন করেছেন।
    - amar naam «Tania Majumdar»
  date_of_birth:
    - 'জন্ম তারিখ: «১৭/০৪/১৯৮৮»'
    - আমার জন্ম «১৭ এপ্রিল ১৯৮৮»।
    - '{"জন্মতারিখ": "«1988-04-17»"}'
  age:
    - 'বয়স: «৩৪»'
    - 'বয়স: «34»'
  phone:
    - আমার ফোন নম্বর «০১৭৪৮২১৯৩৬৫»।
    - 'মোবাইল নং: «01748-219365»'
    - আমার নম্বর হলো «৯৮৪৭২১৯৩৬৫»
  address:
    - '{"স্থায়ী ঠিকানা": "«বাড়ি ১২, শান্তিনগর, ঢাকা»"}'
    - 'ঠিকানা: «বাড়ি ১২, শান্তিনগর, ঢাকা»'
  postal_code:
    - পোস্ট কোড «১২১৭»
  national_id:
    - 'জাতীয় পরিচয়পত্র নম্বর: «৪৮২১৯৩৭৬৫০»'
  birth_certificate:
    - 'জন্ম নিবন্ধন নম্বর: «19884821937650142»'
  aadhaar:
    - আধার নম্বর «৪৮২১ ৯৩৭৬ ৫০১৪»
  passport:
    - পাসপোর্ট নং «A04821937»
  bank_account:
    - 'হিসাব নম্বর: «৪৮২১৯৩৭৬৫০১»'
  account_pin:
    - এটিএম পিন «৪৮২১»
  one_time_code:
    - আপনার ওটিপি «৪৮২১৯৩»
  secret:
    - 'পাসওয়ার্ড: «Megh7!neel»'
  health:
    - 'রক্তের গ্রুপ: «O+»'
  student_id:
    - 'রোল নম্বর: «৪৮২১৯৩»'

ignores:
  - 'অর্ডার নম্বর: 415-555-2671'
  - '{"চালান নং": "4111111111111111"}'
  - আমার নাম কী?
  - আমার নাম ভুল আছে।
  - 'পণ্যের নাম: সুতির শাড়ি'
  - প্রিয় গ্রাহক, আপনার পাসওয়ার্ড বদলানো হয়েছে।
  - 'সর্বনিম্ন বয়স: ১৮'
