address:
  name: postal address
  groups: [contact, location]
  source: Field names of vCard (RFC 6350), HTML autocomplete and payment APIs
  keys: [street, street address, street name, address line, addr line, home address, postal address, mailing address,
         billing address, shipping address, delivery address, residential address, permanent address, full address,
         formatted address, address city, address locality, billing city, shipping city, billing line, shipping line]
  not_of: [server, host, ip, mac, email, wallet, contract, memory, bind, listen, peer, socket, network, wall]
  forms:
    - pattern: '(?=.{0,40}[^\W\d_]{3})[\w\#][\w\s,.''’\#/()&-]{2,300}'
      require: place
      link: key
    - pattern: >-
        (?=.{0,80}(?:\d|\b(?i:street|road|avenue|lane|drive|nagar|marg|colony|rue|calle|rua)\b))(?=.{0,80}[^\W\d_]{3})
        [\w\#][\w,.'’\#/-]{0,40}\s[\w\s,.'’\#/()&-]{2,300}
      require: place
      link: key
      hints: [address, addr, ship to, bill to]
    - pattern: >-
        (?:(?i:flat|apt|apartment|unit|plot|house|no)\.?[ ]|\#)?(?:[A-Z]-?)?\d{1,5}(?:[/-]\d{1,4})?[A-Za-z]?,?
        (?:[ ]\d{1,3}(?:st|nd|rd|th)|[ ][A-ZÀ-Þ][\w'’-]{0,30}+){2}
        (?:,?[ ](?:[A-ZÀ-Þ][\w'’-]{1,30}+|\#?\d[\dA-Za-z-]{0,9}+)){0,10}
      link: verb
      hints: [address, addr]
      phrases: [my address, his address, her address, live at, lives at, living at, ship to, ship it to, shipped to,
                deliver to, deliver it to, delivered to]
  matches:
    - '{"billing": {"address": {"line1": "«14 Alder Row»", "city": "«Leeds»", "country": "GB"}}}'
    - '{"address": "«Lindenweg 4, 10115 Berlin»"}'
    - I live at «221 Fern Street, Portland, OR 97205» with my dog.
  ignores:
    - '{"address": "0x7f3a2c004b10"}'
    - '{"server.address": "api.shop.example", "address": "localhost:8080"}'
    - '{"shipping_address": "This field is required."}'
    - The address is 4 bytes long.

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
