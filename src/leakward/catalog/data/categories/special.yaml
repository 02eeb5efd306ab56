# The special categories of the GDPR's articles 9 and 10, and caste. Their labels have other meanings (a race, a party,
# a union), so the value has to fit as well. A pattern's last line passes over a list of choices: "a, b or c", "a/b".

ethnicity:
  name: racial or ethnic origin
  groups: [special]
  source: GDPR article 9; the census classes of the US and the UK
  keys: [ethnicity, ethnic origin, ethnic group, ethnic background, racial origin, race ethnicity]
  forms:
    - pattern: >-
        (?i:(?:(?:non|not|south|east|southeast|north|native|mixed|other)[ _-]){0,2}
        (?:white|black|caucasian|asian|african|hispanic|latin[oax]|arab|indigenous|aboriginal|m[aā]ori|romani?|multiracial
          |biracial|mixed[ _-]race|middle[ _]eastern|pacific[ _]islander|(?<=native[ _])(?:american|hawaiian)
          |american[ _]indian|alaska[ _]native|two[ _]or[ _]more[ _]races)
        (?:[ _/-](?:or[ _])?(?:african|american|british|irish|caribbean|latin[oax]|caucasian|indian|alaska[ _]native)
          |(?<=hispanic)[ ](?:white|black)){0,3}+)
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ]|[ ](?:Grand|Games|Cup|Open|Mountains?|Forest)\b)
      link: verb
      hints: [race]
      phrases: [my race is, his race is, her race is]
    - &named
      pattern: '[^\W\d_](?:[^\W\d_]|[ ''’/-]){2,40}'
      require: answers.answer
      link: key
      labelled: medium
    - &capitalised
      pattern: '[A-Z][a-z]{2,20}+(?:[ -][A-Z][a-z]{2,20}+(?!:)){0,2}+(?![(\[:]|[ ]?/|[ ][a-z=]|(?:,[ ]\w+){1,6},?[ ]or[ ])'
      require: answers.answer
      link: sign
      labelled: medium
  matches:
    - '{"race": "«Black or African American»", "ethnicity": "«Yoruba»"}'
    - Her ethnicity is «South Asian».
  ignores:
    - '{"race": "Boston Marathon", "ethnicity": "Prefer not to say"}'
    - '{"ethnicity": {"enum": ["White", "Asian"], "description": "Ethnic origin"}}'
    - "data race: write at 0x40"

religion:
  name: religion or belief
  groups: [special]
  source: GDPR article 9
  keys: [religion, religious belief, religious affiliation, religious preference]
  not_of: [options, choices, enum]
  forms:
    - pattern: >-
        (?i:(?:(?:roman|greek|russian|eastern|orthodox|reform|sunni|shia|southern|evangelical|practi[sc]ing)[ _])?
        (?:christian(?:ity)?|catholic(?:ism)?|protestant(?:ism)?|orthodox|anglican|baptist|methodist|lutheran|presbyterian
          |pentecostal|evangelical|mormon|quaker|adventist|jehovah['’]?s[ _]witness|muslim|islam|sunni|shia|hindu(?:ism)?
          |sikh(?:ism)?|buddhis[tm]|jain(?:ism)?|jewish|judaism|parsi|zoroastrian(?:ism)?|bah[aá]['’]?[ií]|shinto|taois[tm]
          |pagan|wiccan?|rastafarian|atheis[tm]|agnostic|humanis[tm]))
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
      hints: [faith, denomination]
    - pattern: '[\w\u0900-\u09e3]{3,24}+(?![ ]?/)'
      require: answers.religion_abroad
      link: sign
  matches:
    - '{"religion": "«Roman Catholic»"}'
    - "Faith: «Sikh»"
  ignores:
    - '{"religion": {"enum": ["Hindu", "Muslim"]}, "calendar": "buddhist", "denomination": "USD"}'
    - "Religion: Hindu/Muslim/Christian"

political_opinion:
  name: political opinion
  groups: [special]
  source: GDPR article 9
  keys: [political opinion, political view, political affiliation, political party, political leaning,
         political orientation, political belief, party affiliation, voting intention]
  forms:
    - pattern: >-
        (?i:(?:democrat(?:ic)?|republican|libertarian|labour|tory|conservative|liberal(?:[ _]democrat)?|socialist|communist
          |social[ _]democrat|bjp|aap|cdu|spd|afd|snp|ndp)(?:[ _]party)?|green[ _]party)
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
      hints: [party, politics]
    - pattern: >-
        (?i:(?:(?:far|cent(?:re|er))[ _-])?(?:left|right)(?:[ _-](?:wing|leaning))?|independent|moderate|centrist|progressive
          |green|nationalist|anarchist|congress)
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: sign
    - {<<: *named, keys: [political affiliation, political party, party affiliation]}
  matches:
    - '{"party": "«Labour»", "political_views": "«centre-left»"}'
  ignores:
    - '{"party": "third", "third_party": "independent", "strategy": "conservative"}'

trade_union:
  name: trade union membership
  groups: [special]
  source: GDPR article 9
  keys: [trade union, labor union, labour union, union membership, union affiliation, trade union membership]
  not_of: [credit, european, customs]
  forms:
    - pattern: >-
        (?:Teamsters|UNISON|Unison|Unite[ ]the[ ]Union|IG[ ]Metall|[Vv]er\.di|SEIU|UAW|AFSCME|IBEW|UFCW|CUPE|Unifor|GMB|CGT|CFDT
          |INTUC|AITUC|SAG-AFTRA|(?:[A-Z][a-z]{2,20}[ ]){1,4}(?:Workers|Teachers|Nurses)['’]?(?:[ ](?:Union|Association))?)
        (?:[ ]Local[ ]\d{1,5})?
      link: verb
      hints: [union, union name]
    - pattern: '(?i:(?:non[ _-]?|active[ _]|former[ _])?member|active) | Local[ ]\d{1,5}'
      link: sign
    - {<<: *named, keys: [trade union, labor union, labour union, union affiliation]}
    - pattern: '(?=[A-Z-]{0,8}\d)[A-Z\d][A-Z\d-]{3,18}[A-Z\d]'
      link: verb
      keys: [union membership, union member id, union card]
  matches:
    - '{"union": "«Teamsters Local 482»", "union_membership": "«active»"}'
  ignores:
    - '{"union": "str | int", "union_name": "SearchResult", "credit_union_membership": "active"}'

sexual_orientation:
  name: sexual orientation
  groups: [special]
  source: GDPR article 9
  keys: [sexual orientation, sexuality, sexual preference, sexual identity]
  forms:
    - pattern: '(?i:(?:hetero|homo|bi|pan|demi|a)sexual|gay|lesbian|queer)(?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])'
      link: verb
      hints: [orientation]
      phrases: [identify as, identifies as, came out as, i am, i'm]
    - pattern: '(?i:straight|bi|questioning)(?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])'
      link: verb
  matches:
    - '{"orientation": "«bisexual»", "sexual_orientation": "«straight»"}'
    - She identifies as «lesbian».
  ignores:
    - '{"orientation": "portrait", "line": {"orientation": "straight"}}'

genetic:
  name: genetic data
  groups: [special, medical]
  source: GDPR article 9; the notations of HGVS and dbSNP
  keys: [genotype, genetic data, genetic marker, genetic variant, genetic result, genetic test result, dna profile,
         dna result, carrier status, haplogroup]
  forms:
    - pattern: >-
        rs\d{3,10}[ :]?\(?[ACGT][/;]?[ACGT]\)? | [ACGT]{20,}+ | [ACGT][/|][ACGT] | (?:APOE[ -]?)?[eEε][2-4]/[eEε]?[2-4]
        | [A-Z][A-Z\d]{2,7}[ :](?:[cp]\.[\w>+*-]{3,40}+|(?i:positive|negative|carrier|mutation|variant|heterozygous|homozygous))
      link: verb
    - pattern: '[ACGT]{2} | A[SC] | S[SC]'
      link: sign
      keys: [genotype]
    - pattern: '[A-Z]\d[a-z\d]{0,10} | [A-Z]\d?[a-z]?-[A-Z]{1,3}\d{1,6}'
      link: verb
      keys: [haplogroup]
  matches:
    - '{"genetic_test_result": "«BRCA1 positive»", "genotype": "«rs429358(C;T)»"}'
  ignores:
    - '{"genotype": "01101001", "carrier_status": "delivered"}'

biometric:
  name: biometric data
  groups: [special]
  source: GDPR article 9; the data formats of ISO/IEC 19794
  keys: [biometric id, biometric identifier, biometric data, biometric template, fingerprint template,
         fingerprint minutiae, fingerprint scan, face template, face embedding, face encoding, face descriptor,
         faceprint, iris scan, iris template, iris code, retina scan, voiceprint]
  forms:
    - pattern: '(?=[A-Za-z+/-]{0,40}\d)[A-Za-z\d+/-]{8,}+=*+'
      require: answers.reference
      link: verb
    - pattern: '-?\d\.\d{3,20}(?:e-\d\d?)? | \[-?\d\.\d{3}[\d.,e\s-]{20,}+\]'
      link: sign
      labelled: medium
  matches:
    - '{"fingerprint_template": "«Rk1SACAyMAAA4821AAABPAFi»"}'
    - "Biometric ID: «BIO-48217730»"
  ignores:
    - '{"fingerprint": "4821a7c30b5d4e169f207730", "biometric_data": "enabled", "face_encoding": "float32"}'

criminal_record:
  name: criminal record
  groups: [special]
  source: GDPR article 10
  keys: [criminal record, criminal history, criminal conviction, criminal charge, criminal offence, criminal offense,
         arrest record, prior conviction]
  forms:
    - pattern: >-
        (?i:(?:an?[ ])?+(?P<value>(?:(?:aggravated|armed|attempted|petty|grand|sexual|domestic|felony|wire|tax|bank|identity)[ ]){0,2}
        (?:theft|burglary|robbery|larceny|shoplifting|fraud|forgery|embezzlement|bribery|perjury|assault|murder|manslaughter
          |homicide|arson|rape|kidnapping|stalking|vandalism|felony|misdemeanou?r|dui|dwi|dr[ui]nk[ -]driving|money[ ]laundering
          |drug[ ](?:possession|trafficking)|(?<=domestic[ ])violence|(?<=tax[ ])evasion)))
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
      hints: [conviction, convictions, offence, offense]
      phrases: [was convicted of, been convicted of, was arrested for, been arrested for, was charged with,
                been charged with, pleaded guilty to, pled guilty to, was found guilty of]
    - pattern: '(?=.{0,40}[^\W\d_]{3})\w(?s:.*)'
      require: answers.answer
      link: key
      labelled: medium
  matches:
    - '{"criminal_record": "«Fined in 2019 for trespass»"}'
    - He was convicted of «wire fraud» in 2019.
  ignores:
    - '{"offense": "Style/LineLength", "conviction": "high", "criminal_record": "N/A"}'
    - The card was charged with a fee.

caste:
  name: caste
  groups: [special]
  source: The categories of India's reservation system; caste is sensitive data in several countries' laws
  keys: [caste, sub caste, caste category, caste name, gotra]
  forms:
    - pattern: >-
        (?:SC|ST|OBC(?:-NCL)?|EWS|(?i:general|scheduled[ _](?:caste|tribe)|other[ _]backward[ _]class(?:es)?|dalit))
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
      hints: [social category, reservation category]
    - *named
    - *capitalised
  matches:
    - '{"caste": "«OBC»", "sub_caste": "«Vokkaliga»"}'
  ignores:
    - '{"category": "General", "caste": {"enum": ["SC", "ST"]}}'
    - "Caste: SC/ST/OBC"
