# Words around a name that speak for or against it. Each list is a string of lower-case words without accents.

titles: >-
  mr mrs ms miss mx dr prof professor sir madam dame rev shri sri smt kumari sr sra srta don dona herr frau mme mlle
  monsieur madame senor senora senhor senhora dra
honours: jr sr ii iii iv md phd dds dvm esq rn mba cpa
particles: van von der den de da das do dos del della di du la le bin binti bint ibn al el ter ten y e

# A word that no list knows is a surname if it ends in one of these.
family_endings: >-
  sen sson ova eva ovic evic ovich ski sky ska enko escu strom berg mann poulos dottir inen elli etti shvili oglu czyk
  wicz stein qvist

# No part of a name, whatever the other lists say.
never: >-
  the this that these those a an is are was were be am not and or of for to in on at by with from as if it its i we you
  he she they me my your our his her their us them no yes ok all any so but please thanks thank hi hello hey dear
  regards best team there presidente presidenta directeur directrice direktor everyone world unknown anonymous
  admin root system bot assistant none null true false
  monday tuesday wednesday thursday friday saturday sunday january february july september october november december

# The label of the next field, on the same line.
fields: >-
  name dob ssn phone email address mobile tel fax date age gender sex id account card mrn pan aadhaar iban signature
  born contact

# With one of these, capitalised words name an organisation, a place or a thing.
organisations: >-
  inc llc llp ltd plc gmbh corp corporation co company limited pvt group holdings industries enterprises solutions
  systems software services partners associates consulting agency media studio studios ventures capital traders
  logistics motors foods bank insurance store stores shop market cafe bakery restaurant hotel clinic hospital pharmacy
  school college university academy institute foundation club trust fund society museum library theatre theater center
  centre airport station stadium memorial award prize act street road avenue boulevard bridge building tower square
  county city river island islands mountain mountains valley bay nagar marg technologies labs brothers bros sons
  collection edition series press publishing license licence financial investments securities airlines records
before_places: >-
  saint st san santa santo sao fort ft port mount mt lake north south east west new cape hurricane storm rue calle
  avenida rua via

# After a name, or in the few words before it, these show a business or a thing named after someone.
business: >-
  shares stock stocks revenue revenues earnings profit profits dividend ipo quarterly investors analysts valuation
  merger merge merges acquisition acquire acquires acquired subsidiary headquarters layoffs bankruptcy ceo cfo
  spokesperson brand brands store stores outlet outlets franchise factory facility facilities products retailer
  manufacturer
eponyms: >-
  law theorem lemma formula equation equations algorithm method model constant principle rule test effect paradox razor
  distribution function number series transform disease syndrome day eve
before_things: the a an at in into using

# After one of these, two capitalised words that no list knows are a name.
roles: >-
  patient applicant passenger employee student nurse doctor officer director author writer producer singer
  colleague friend neighbor neighbour son daughter wife husband mother father brother sister kid child says said

# What a lone first name needs before or after it.
before_people: >-
  ask asked tell told call called email emailed text texted ping meet met invite invited remind thank thanks contact
  message notify cc named with from to for by son daughter wife husband partner mother father mom mum dad brother sister
  kid child friend colleague boss manager neighbor neighbour cousin aunt uncle nurse doctor patient customer user me
  is it's its
after_people: >-
  said says asked asks wrote writes told tells replied called calls emailed sent wants wanted needs thinks thought
  mentioned reported commented complained requested agreed signed lives lived works worked moved joined left went came
  met paid bought ordered booked feels felt likes loves here who is was has had will

# Where a name in Devanagari or Bengali script ends.
indian_ends: >-
  है हैं हूँ हूं था थी और का की के को ने से में पर जी मेरा मेरी मेरे नाम पता फोन फ़ोन मोबाइल ईमेल आधार जन्म उम्र आयु
  पिता क्या नहीं यह दर्ज आवश्यक बदल हो थे या तथा एवं लेकिन भी ही तो कि लिए द्वारा साहब मैं मुझे आप आपका आपकी आपके वह
  इस उस कैसे क्यों कहाँ कहां कौन गलत ग़लत ग़लत सही लिखें लिखा लिखो लिखिए भरें बदलें बदलना बदलो बताओ बताएं बताइए जोड़ें
  जोड़ें जोडें हटा हटाएं सूची लिस्ट अपडेट याद अनिवार्य कृपया माता पति पत्नी लिंग निवासी पुत्र पुत्री खाता पैन दिनांक
  लंका
  এবং আর ও হল হলো আমি আমার নাম ঠিকানা ফোন মোবাইল ইমেল জন্ম বয়স পিতা কি কী লিখুন আবশ্যক নয় নয় না নেই আছে ছিল হচ্ছে
  হবে হয়েছে হয়েছে কিন্তু বা থেকে কে এর এই আপনি আপনার তিনি কেন কোথায় কোথায় কীভাবে কিভাবে ভুল ঠিক সঠিক পরিবর্তন সংশোধন
  বলুন বলো দিন তালিকায় তালিকায় মনে আবেদন বলেন বলেছেন জানান করেছেন সাহেব মাতা পিতার মাতার স্বামী স্ত্রী লিঙ্গ তারিখ
  ইমেইল বয়স

# Also words or products, but under a label such as `name` they are people.
mostly_names: >-
  bob carol chen harsh hugo jack jan leo mark maya sofia victor
