coordinates:
  name: geographic coordinates
  groups: [location]
  source: Decimal degrees, as in RFC 5870 and GeoJSON (RFC 7946)
  keys: [latitude, longitude, lat, lng, lon, latlng, latlon, lat long, gps, geolocation]
  not_of: [avg, mean, max, min, p]
  forms:
    - pattern: '[-+]?(?:1[0-7]\d|\d\d?)\.\d{2,17},[ ]?[-+]?(?:1[0-7]\d|\d\d?)\.\d{2,17}'
      require: not_zero
      hints: [location, coordinates, coords, geo, loc]
      phrases: [coordinates, located at, my location]
    - pattern: '[-+]?(?:1[0-7]\d|\d\d?)\.\d{1,17}'
      require: not_zero
    - pattern: '[-+]?(?:1[0-7]\d|[1-9]\d?)\.\d{4,17}'
      hints: [long, coordinates, coords]
  matches:
    - '{"lat": «12.9716», "lng": «-77.59»}'
    - '{"location": "«48.8584, 2.2945»"}'
    - latitude=«51.50072»
  ignores:
    - '{"embedding": [12.9716, 77.5946]}'
    - '{"latency": 12.9716, "lat": 0.0, "p99_lat": 12.5}'

plus_code:
  name: plus code
  groups: [location]
  source: The Open Location Code specification
  keys: [plus code, open location code]
  forms:
    - pattern: '(?:[2-9CFGHJMPQRVWX]{2}){2,4}\+[2-9CFGHJMPQRVWX]{2,3}'
      hints: [global code, compound code, location]
  matches:
    - "Plus code: «7J4VXHCV+Q2»"
  ignores:
    - '{"plus_code": "7J4V0000+", "checksum": "7J4VXHCV+Q2"}'
