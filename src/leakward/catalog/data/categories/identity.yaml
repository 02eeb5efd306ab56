gender:
  name: gender
  groups: [identity]
  source: ISO/IEC 5218 and the values of HL7 FHIR's AdministrativeGender
  keys: [gender, sex, gender identity]
  not_of: [voice, ssml]
  forms:
    - pattern: '(?i:(?:(?:trans|cis)(?:gender)?[ _-]?)?(?:female|male|woman|man)|non[ _-]?binary|transgender|genderqueer|genderfluid|agender|intersex)'
      link: verb
    - pattern: '[MF](?!/)'
      link: sign
    - pattern: '(?i:[mfxo]|other|diverse)'
      link: key
    - pattern: '[\w\u0900-\u09e3]{3,24}+(?![ ]?/)'
      require: answers.gender_abroad
      link: sign
  matches:
    - '{"gender": "«female»", "sex": "«M»"}'
    - "Gender: «Non-binary»"
  ignores:
    - '{"gender": {"enum": ["male", "female"]}}'
    - '{"voice": {"ssmlGender": "FEMALE"}, "gender": "unknown"}'

age:
  name: age
  groups: [identity]
  source: Whole years. HTTP's Age header and max-age directive (RFC 9111) count seconds
  keys: [age, age years, age in years]
  not_of: [max, min, maximum, minimum, avg, average, mean, median, header, headers, cache, response, cookie, session,
           token, key, password, cert, certificate, file, log, data, record, message, event, item, entry, object, queue,
           job, task, request, connection, lock, lease, pod, node, instance, image, snapshot, backup, build, commit,
           release, issue, ticket, order, invoice, account, domain, index, block, transaction, xid, packet, process,
           product, stock, inventory, vehicle, car, building, house, property, tree, company, retention, oldest, stale,
           legal, retirement, voting, drinking, required, recommended, target, page, source, content, post, article, comment,
           lead, deal, bucket, resource, heartbeat, sample, frame, model, version, tx, p]
  forms:
    # Not a duration, a bound, or a line among other HTTP headers.
    - pattern: >-
        (?<!int[36][24][ ]age[ ]=[ ])(?:1[01]\d|[1-9]\d?)
        (?![+%/–]|,\d{3}|[ ](?:-|to|or|and[ ](?:over|above|up|older)|m?s|sec|min|(?:second|minute|hour|day|week)s?)\b|[ ]-
          |\s{1,6}(?i:(?:accept|access|alt|cache|cf|content|last|set|strict|transfer|x)-[\w-]{1,40}
                      |connection|etag|expires|server|vary|via):|\s{1,6}(?i:date):[ ]\w{3},)
      link: verb
      labelled: medium
    - pattern: '(?:1[01]\d|[1-9]\d?)(?=[ ](?:years?|yrs?)[ ]old) | (?<=,[ ]aged[ ])[1-9]\d?(?=[,.])'
      link: key
      labelled: medium
      phrases: [i am, i'm, he is, she is, patient, aged]
    - pattern: >-
        (?P<value>1[01]\d|[1-9]\d?)[ -]year[ -]old[ ]
        (?:man|woman|male|female|boy|girl|patient|son|daughter|mother|father|gentleman|lady)
      link: key
      alone: medium
      prefixes: [-year-old, " year old"]
      lead: '[0-9]'
  matches:
    - '{"age": «34», "patient_age": "«71»"}'
    - I am «34» years old.
    - A «58»-year-old woman came in.
  ignores:
    - "Cache-Control: public, max-age=60"
    - "HTTP/1.1 200 OK\r\nAge: 34\r\nCache-Control: public\r\n"
    - '{"headers": {"Age": "34"}, "queue_age": 12, "min_age": 18, "age": 86400}'
    - "age: 30 days"
    - The bridge is 80 years old.

nationality:
  name: nationality
  groups: [identity]
  source: The countries of ISO 3166 and the English words for their people
  keys: [nationality, nationalities, citizenship, country of citizenship, nationality code]
  not_of: [options, choices, enum]
  forms:
    - pattern: '[^\W\d_]{2,20}+(?:[ -](?:of[ ]|and[ ])?[A-Z][a-z]{2,20}+(?!:)){0,3}(?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])'
      require: answers.nationality
      link: verb
      labelled: medium
    - pattern: '[A-Z]{3}'
      require: answers.country_code
      link: key
      labelled: medium
    - pattern: '[\w\u0900-\u09e3]{3,24}+(?![ ]?/)'
      require: answers.nationality_abroad
      link: sign
  matches:
    - '{"nationality": "«IN»", "citizenship": "«New Zealand»"}'
    - Her nationality is «Sri Lankan».
  ignores:
    - '{"country": "IN", "nationality": "Select one"}'
    - Nationality is recorded at the border.

marital_status:
  name: marital status
  groups: [identity]
  source: The values of HL7 FHIR's MaritalStatus
  keys: [marital status, civil status, relationship status]
  not_of: [options, choices, enum]
  forms:
    - pattern: >-
        (?i:single|(?:un|never[ _])?married|divorced|widow(?:ed|er)?|(?:legally[ _])?separated|engaged|cohabiting|annulled
        |(?:domestic|civil)[ _](?:partner(?:ship)?|union)|common[ _-]law|in[ _]a[ _]relationship)
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
    - pattern: '[\w\u0900-\u09e3]{3,24}+(?![ ]?/)'
      require: answers.marital_status_abroad
      link: sign
  matches:
    - '{"maritalStatus": "«NEVER_MARRIED»"}'
    - "Marital status: «Divorced»"
  ignores:
    - '{"marital_status": {"enum": ["single", "married"]}, "mode": "single"}'
    - "Marital status: single, married or divorced"

place_of_birth:
  name: place of birth
  groups: [identity]
  source: The fields of a passport (ICAO Doc 9303) and of OpenID Connect for Identity Assurance
  keys: [place of birth, birth place, city of birth, birth city, country of birth, birth country, town of birth]
  forms:
    - pattern: '[^\W\d_](?:[^\W\d_]|[ ,.''’-]){1,60}'
      require: answers.answer
      link: key
      labelled: medium
    - pattern: >-
        [A-ZÀ-Þ][^\W\d_]{2,24}+(?:(?:,?[ ]|-)[A-ZÀ-Þ][^\W\d_]{1,24}+(?!:|[ ](?:of|name|number)\b)){0,3}(?![(\[:])
      require: answers.answer
      link: sign
      labelled: medium
  matches:
    - '{"place_of_birth": "«São Paulo, Brazil»"}'
    - "Birthplace: «Pune»"
  ignores:
    - '{"place_of_birth": "City and country"}'
    - "birth_place: Optional[str] = None"

immigration_status:
  name: immigration status
  groups: [identity]
  source: The common statuses and visa classes of the US, the UK and Canada
  keys: [immigration status, visa status, visa type, residency status, citizenship status, work authorization,
         work authorisation]
  forms:
    - pattern: >-
        (?i:(?:(?:lawful[ _])?permanent|temporary|conditional)[ _]residen(?:t|ce|cy)|green[ _]card(?:[ _]holder)?|refugee
        |asylum(?:[ _]seeker)?|asylee|undocumented|daca|(?:non[ _-]?)?resident[ _]alien|(?:naturali[sz]ed[ _]|non[ _-]?|u\.?s\.?[ _])?citizen
        |(?:pre-)?settled(?:[ _]status)?|indefinite[ _]leave(?:[ _]to[ _]remain)?|skilled[ _]worker
        |(?:work|study|student|spouse|tourist|visitor|dependent)[ _](?:visa|permit)|h-?[12]-?[ab]|[fjlok]-?1[ab]?|h-?4)
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
  matches:
    - '{"visa_status": "«H-1B»"}'
    - His immigration status is «permanent resident».
  ignores:
    - '{"visa_type": "debit", "residency_status": "eu-only"}'

veteran_status:
  name: veteran status
  groups: [identity]
  source: The classes of the US form for voluntary self-identification of protected veterans
  keys: [veteran status, military status]
  forms:
    - pattern: >-
        (?i:(?:i[ ]am[ ])?(?:(?:not[ _]a|non|a)[ _-])?(?:(?:protected|disabled|combat|recently[ _]separated)[ _])?veteran
        |active[ _]duty|reservist|national[ _]guard|(?:dis)?honou?rably[ _]discharged|ex[ _-]servicem[ae]n|retired)
        (?![ ]?/|(?:,[ ]\w+){0,6},?[ ]or[ ])
      link: verb
  matches:
    - '{"veteran_status": "«protected veteran»"}'
  ignores:
    - '{"tier": "veteran", "veteran_status": "Veteran status"}'
