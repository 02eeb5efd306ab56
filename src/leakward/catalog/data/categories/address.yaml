address:
  name: postal address
  groups: [contact, location]
  source: Field names of vCard (RFC 6350), HTML autocomplete and payment APIs
  keys: [street, street address, street name, address line, addr line, home address, postal address, mailing address,
         billing address, shipping address, delivery address, residential address, permanent address, full address,
         formatted address, address city, address locality, billing city, shipping city, billing line, shipping line]
  not_of: [server, host, ip, mac, email, wallet, contract, memory, bind, listen, peer, socket, network, wall]
  forms:
    - pattern: '(?=.{0,40}(?:[^\W\d_]{3}|[\u0900-\u0dff]{3}))[\w\#][\w\s,.''’\#/()&°\u0900-\u0dff-]{2,300}'
      require: place
      link: key
    - pattern: >-
        (?=.{0,80}(?:\d|\b(?i:street|road|avenue|lane|drive|nagar|marg|colony|rue|calle|rua)\b))
        (?=.{0,80}(?:[^\W\d_]{3}|[\u0900-\u0dff]{3}))
        [\w\#][\w,.'’\#/\u0900-\u0dff-]{0,40}\s[\w\s,.'’\#/()&°\u0900-\u0dff-]{2,300}
      require: place
      link: key
      hints: [address, addr, ship to, bill to]
    # The rest of a line. `detection/addresses` reads the addresses that have a grammar, with or without a label.
    - pattern: >-
        [\w\#](?:[\w,'’\#/&\u0900-\u0963\u0966-\u0dff-]|[ ](?![ ])|\.(?=\S)|(?<=\b\w\w)\.){5,200}
        (?<=[\w\u0900-\u0dff])(?=[ ]{0,2}(?:\Z|[\r\n.;|)<"।]))
      require: addresses.is_line
      link: verb
      hints: [address, addr]
      phrases: [my address, his address, her address]
  matches:
    - '{"billing": {"address": {"line1": "«14 Alder Row»", "city": "«Leeds»", "country": "GB"}}}'
    - '{"address": "«Lindenweg 4, 10115 Berlin»"}'
    - I live at «221 Fern Street, Portland, OR 97205» with my dog.
    - The parcel went to «Lindenweg 4, 10115 Berlin» on Monday.
    - 'Address: «Rose Cottage, Nether Wallop, Hampshire»'
    - '{"address": "«मकान 12, शांति नगर, जयपुर»"}'
  ignores:
    - '{"address": "0x7f3a2c004b10"}'
    - '{"server.address": "api.shop.example", "address": "localhost:8080"}'
    - '{"shipping_address": "This field is required."}'
    - The address is 4 bytes long.
    - 'Address: Required, Max 200 Characters'
    - 3 Easy Ways to Back Up a 2 TB Hard Drive

postal_code:
  name: postal code
  groups: [location]
  source: The formats of the US, India, the UK, Canada, the Netherlands, Brazil, Japan, Poland and Portugal
  keys: [zip, zip code, postal code, post code, postal]
  forms:
    - pattern: >-
        \d{5}-\d{3,4} | \d{4}[ ]?[A-Z]{2} | \d{2,4}-\d{3,4} | \d{3}[ ]\d{2,3} | \d{4,6}
        | (?i:[A-Z]{1,2}\d[A-Z\d]?[ ]?\d[A-Z]{2} | [A-Z]\d[A-Z][ ]?\d[A-Z]\d)
      link: verb
      phrases: [zip code, postal code, post code]
    - pattern: '[1-9]\d\d[ ]?\d{3}'
      link: sign
      hints: [pin code, address pin]
      phrases: [pin code]
  matches:
    - '{"zip": "«97205-1234»", "pincode": «560001»}'
    - My postcode is «LS6 2QT».
  ignores:
    - '{"zip": "export.zip", "gzip": 10240}'
    - zip 20000 files
