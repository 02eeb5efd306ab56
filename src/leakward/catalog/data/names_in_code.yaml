# How identifiers in source code are read. A name holds a category if it ends with one of that category's `keys`,
# word for word. This file says what is different in code from what holds in payloads.

# More endings, by category.
keys:
  email: [email addr, mail address, recipient list]
  person_name: [billing name, shipping name, recipient name, contact name, buyer name, payer name, payee name,
    legal name, real name, fname, lname, billing details name]
  address: [billing addr, shipping addr, customer address, user address, recipient address, address street]
  ip_address: [client host, real ip, connecting ip, remote ip]
  health: [medical notes, clinical notes, clinical note, patient notes, medical info, health info, medical data,
    health data, medical record, medical records]
  card: [card num]
  coordinates: [gps coordinates, user location, customer location, home location, current location, precise location]
  secret: [client secret]

# Keys that mean something else in code.
not_keys: [wallet, spo, whatsapp, postal, acct, loan id, gps, ifa, secret phrase, ipv, user name, track data]

# Names that hold a category only as a part of one of these things.
parts:
  - of: >-
      user customer patient employee member person contact applicant student passenger guest buyer candidate lead
      subscriber recipient profile author donor attendee traveler traveller borrower payer billing shipping
    keys: {name: person_name, display name: person_name, address: address, location: coordinates, city: address}
  - of: address addr
    keys: {line: address, city: address, locality: address, house number: address}
  - of: card
    keys: {number: card, expiry: card_expiry}
  - of: json form post args params payload body
    keys: {address: address, location: coordinates}

# Attributes whose own name says nothing.
paths:
  ip_address: [request.client.host, websocket.client.host, req.client.host]

# In the name of such a thing, these words say nothing: `UserCreate`, `customer_data`.
roles: >-
  create update read base in out input output schema serializer form model request response dto data info details
  record row obj dict entity public

# Types that say what a value is.
types:
  email: [EmailStr, NameEmail, EmailField, Email]
  phone: [PhoneNumber, PhoneNumberField, TelField]
  card: [PaymentCardNumber]
  ip_address: [GenericIPAddressField, IPAddressField]

# Types that print as stars.
wrappers: SecretStr SecretBytes Secret

# A word that may follow a key without changing what it holds.
neutral: >-
  number numbers num no nr value values val str string raw text digits list set primary secondary plain input param
  normalized lower e data info

# With one of these words before the key, a name is about a value but is not one: `has_email`, `user_by_email`.
not_after: >-
  is has can should by per max min num count total enable enabled disable use uses allow require requires required
  include exclude show hide skip send sends sent resend notify verify validate check with without no not
  masked redacted anonymized anonymised scrubbed sanitized sanitised fake dummy example sample test default

# What belongs to one of these is no person's.
not_of: >-
  support noreply from sender company organization organisation org business merchant shop store site warehouse vendor
  bot system app plugin server

# The parts of these are settings, whatever they are called.
configuration: settings setting config conf cfg configuration environ env options constants secrets

# The program's own credentials go to the services that they are for. These count only where nothing needs them:
# in logs, error reports, analytics, traces and prompts.
credentials: >-
  secret key token username
credential_services: logs errors analytics tracing models
credential_arguments: >-
  api_key auth token headers extra_headers default_headers cookies credentials password username auth_user auth_password
  aws_secret_access_key aws_session_token connection

# `get_email()` gives an email address, and `send_email()` does not.
getters: get fetch load read extract lookup find retrieve resolve parse

# A part of a labelled value that is still that data: `phone.as_e164`, `reply.text`.
content: >-
  value values text content contents body data payload result results message msg args raw string str output input prompt
  query document documents page_content address addr_spec addr email number national_number as_e164 as_international
  as_national line1 line2 street city year month day path netloc username local_part normalized compressed exploded
  packed hex url detail first last
