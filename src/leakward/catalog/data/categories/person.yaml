person_name:
  name: person's name
  groups: [identity]
  source: Field names of vCard (RFC 6350), OpenID Connect claims and HTML autocomplete
  sample: start
  keys: [first name, last name, middle name, full name, given name, family name, surname, forename, maiden name,
         customer name, patient name, person name, employee name, student name, passenger name, guest name,
         applicant name, candidate name, beneficiary name, cardholder, card holder, cardholder name, holder name,
         account holder, name on card, father name, mother name, spouse name, policyholder, policyholder name,
         policy holder, nominee name, insured name, tenant name, borrower name, doctor name, physician name,
         father's name, mother's name, patient's name, husband name, guardian name, next of kin, signatory]
  not_of: [bot, assistant, repo, repository, model, function, method, class, font, service, product, project,
           package, module, file, company, organization]
  forms:
    # In any case, where the key leaves no doubt.
    - pattern: '(?:[^\W\d_]|[\u0900-\u0dff])(?:[^\W\d_]|[\u0900-\u0dff''’-]|[.,]?[ ]|\.(?![a-z])){1,80}'
      require: name
      link: key
      hints: [$name, name first, name last, name given, name family, name full]
    - pattern: &words '[^\W\d_\u0900-\u09ff][\w''’., -]{0,90}'
      reader: after_firm_label
      link: verb
      hints: [user name, contact name, billing name, shipping name, billing details name, recipient name, buyer name,
              payer name, payee name, member name, profile name, traits name, set name, card name, prefill name,
              customer details name, legal name, real name, fname, lname, applicant, passenger,
              nominee, spouse, beneficiary, physician, borrower, emergency contact, contact person, patient, attention, attn, signed by]
      phrases: [my name is, his name is, her name is, my name's, dear, regards, sincerely, yours faithfully,
                yours truly, undersigned, s/o, d/o, mr, mrs, ms, dr, prof, shri, smt, herr, frau]
    - pattern: '[\u0900-\u09ff]{2,20}(?:[ ][\u0900-\u09ff]{2,20}){0,2}'
      reader: in_indian_script
      link: verb
      hints: [name]
      not_of: &things
              [sdk, span, event, model, file, tool, function, host, server, service, app, product, plan, item, company,
               organization, org, business, brand, project, repo, repository, package, module, class, font, os, browser,
               device, runtime, bot, assistant, agent, trace, transaction, scope, metric, template, campaign, bank,
               merchant, store, shop, vendor, supplier, venue, hotel, restaurant, branch, warehouse, team,
               city, db, database, bucket, queue, voice, street, school, hospital, state, country, place]
      phrases: [my name is, his name is, her name is, mr, mrs, dr, dear]
    # Under a key that things have too, only the lists of names tell a person from a product.
    - pattern: *words
      reader: after_weak_label
      link: verb
      hints: [name, display name, customer, user, author, owner, recipient, sender, contact, member, employee,
              student, guest, client, driver, tenant, insured, doctor, signature, from, to, cc]
      not_of: *things
      phrases: [hi, hello, hey, i am, i'm, this is, customer, patient, applicant, cardholder, named, name, thanks,
                thank you, cheers, signed, call me, calls me, posted by, good morning, welcome]
    # Beside an email address, a phone number or a birth date (payloads/people.py), any name will do.
    - pattern: >-
        (?:(?:Mrs?|Ms|Dr|Prof|Shri|Smt)\.?[ ])?
        (?P<value>[A-ZÀ-ÞĀ-Ž](?:[^\W\d_]|['’-]|\.(?![a-z])|,?[ ](?=[A-ZÀ-ÞĀ-Ž]|(?:van|von|de[rnl]?|d[ai]|la|bin|al)[ ])){1,80})
      require: personal_name
      link: key
      hints: [$name beside contact]
      not_of: *things
  matches:
    - '{"first_name": "«mira»", "$name": "«Mira Voss»", "customer": {"name": "«Oisín O''Rourke»"}}'
    - User(first_name='«Mira»', active=True)
    - My name is «Tamsin van der Berg» and I need help.
    - '{"name": "«Priya Raman»"}'
    - '{"last_name": "«McAllister»"}'
    - "first_name='«Rene\u0301e»', and my name is «Zoe\u0308 Lindqvist»"
    - hi my name is «priya raman», can you help
    - Dear «Priya», your order has shipped.
  ignores:
    - '{"name": "get_weather", "sdk": {"name": "sentry.python"}, "server_name": "Atlas"}'
    - '{"name": "Order Completed", "product": {"name": "Oliver Chair"}}'
    - '{"full_name": "acme/shop", "customer_name": "Fernpost Ltd", "user": {"name": "postgres"}}'
    - '{"first_name": "First name", "last_name": "{{name}}"}'
    - name = user.name
    - '{"DeleteUser": {"name": "DeleteUser"}, "serviceFullName": "Cloud Directory"}'
    - 'USER_NAME: Final = "user.name"'
    - "first_name: Optional[str] = None"

date_of_birth:
  name: date of birth
  groups: [identity]
  source: ISO 8601 and the usual day-first and month-first forms
  keys: [dob, d o b, date of birth, birth date, birthday, birth day, b day, birth dt, birth year, year of birth, birth month]
  forms:
    - pattern: >-
        (?:19|20)\d\d[-/.][01]?\d[-/.][0-3]?\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?)?
        | [0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)?\d\d | [0-3]\d[ ][01]\d[ ](?:19|20)\d\d
        | (?i:[0-3]?\d(?:st|nd|rd|th|er|º|\.)?[ /-]?(?:of[ ]|de[ ])?
          (?:jan|ene|f[eé][bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nli]|a[ug][go]|ao[uû]|se[pt]|o[cku]t|nov|d[eéi][cz])[a-zç]{0,7}
          \.?,?[ /-]?(?:de[ ])?(?:19|20|(?<=[/-]))\d\d
        | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?[ ]?[0-3]?\d(?:st|nd|rd|th)?,?[ ]?(?:19|20)\d\d)
        | [0-3]?\d(?:[\u0980-\u09ff]{0,2})[ ][\u0900-\u09ff]{2,12},?[ ](?:19|20)\d\d
        | (?:datetime\.)?date(?:time)?\((?:19|20)\d\d,[ ]?\d\d?,[ ]?\d\d?(?:,[ ]?\d\d?){0,3}\)
      near: true
      phrases: [born, born on]
    - pattern: '(?:19|20)\d\d(?:[01]\d[0-3]\d)? | [0-3]\d[0-3]\d(?:19|20)\d\d'
      link: sign
      hints: [dob year, birth date year]
  matches:
    - '{"dob": "«1988-04-17»", "birthYear": «1988»}'
    - DOB «17APR1988», and the date of birth on file is «17-Apr-88»
    - She was born on «17 April 1988».
    - "Date of birth: «04/17/1988»"
    - "{'dob': «datetime.date(1988, 4, 17)»}"
  ignores:
    - '{"created": "1988-04-17", "dob": "YYYY-MM-DD"}'
