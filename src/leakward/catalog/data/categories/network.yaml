ip_address:
  name: IP address
  groups: [device]
  source: RFC 791 and RFC 4291. The documentation ranges of RFC 5737 and RFC 3849 count, because tests use them
  sample: start
  keys: [ip, ip address, ip addr, ipv, remote addr, remote address, forwarded for, client address]
  not_of: [server, host, bind, listen, upstream, dns]
  forms:
    - pattern: '(?:\d{1,3}\.){3}\d{1,3}'
      require: public_ip
      phrases: [login from, logged in from, request from, connection from, connected from]
    - pattern: '(?:\d{1,3}\.){3}\d{1,3}'
      require: public_ip_unlike_version
      alone: medium
      shapes: ["99?9?.99?9?.99?9?.9"]
      against: [versions, servers]
      not_after: &before_versions '[A-Za-z]/ | [=~<>!]=[ ]? | ://'
    - pattern: '(?:\d{1,3}\.){3}[1-9]\d{0,2}'
      require: public_ip
      alone: medium
      shapes: ["99?.99?.99?.9"]
      support: network
      against: [versions, servers]
      not_after: *before_versions
    - pattern: '[23][0-9A-Fa-f]{3}(?::[0-9A-Fa-f]{0,4}){2,7}(?<!:)(?!:[0-9A-Fa-f])'
      require: public_ip
      alone: high
      shapes: ["9[9a][9a][9a]:"]
      against: [servers]
      not_after: &before_groups '://\[ | (?:\b[0-9A-Fa-f]{1,4}|:):'
    # Outside the range in use today, all eight groups show what it is.
    - pattern: '[0-9A-Fa-f]{1,4}(?::[0-9A-Fa-f]{1,4}){7}(?!:[0-9A-Fa-f])'
      require: random_groups
      alone: medium
      shapes: ["[9a][9a]?[9a]?[9a]?:[9a][9a][9a][9a]?:"]
      against: [servers, numbers]
      not_after: *before_groups
  matches:
    - Blocked «203.0.113.7» twice
    - '{"X-Forwarded-For": "«8.8.4.4», 10.0.0.1"}'
    - Blocked «8.8.4.4», and the server at «203.0.113.9» too
    - Seen «4394:72e6:da58:7e8a:a25d:6b2a:afff:cfd2»
    - from «2001:db8::8a2e:370:7334».
  ignores:
    - Mozilla/5.0 Chrome/120.0.6099.71 Edg/120.0.0.0 Agent/88.40.61.7
    - '{"modules": {"opencv": "4.10.0.84", "driver": "55.42.61.7"}}'
    - '{"ip": "127.0.0.1", "client_ip": "192.168.1.20", "server.address": "203.0.113.7"}'
    - Upgraded from version 4.2.1.7 to 4.2.1.8
    - "f :: Int, ::1 and fe80::1"
    - 1.3.6.1.4.1.311 and 300.41.52.63

mac_address:
  name: MAC address
  groups: [device]
  source: IEEE EUI-48
  sample: end
  keys: [mac address, mac addr, bssid]
  forms:
    - pattern: '[0-9A-Fa-f]{2}([:-])(?:[0-9A-Fa-f]{2}\1){4}[0-9A-Fa-f]{2}(?!:[0-9A-Fa-f])'
      require: hardware
      alone: medium
      shapes: ["[9a][9a]:[9a][9a]:[9a][9a]:", "[9a][9a]-[9a][9a]-[9a][9a]-"]
      not_after: '\b[0-9A-Fa-f]{2}:'
      hints: [mac]
    - pattern: '[0-9A-Fa-f]{4}\.?[0-9A-Fa-f]{4}\.?[0-9A-Fa-f]{4}'
      require: hardware
  matches:
    - Device «3C:5A:B4:01:9E:7F» joined
    - mac_address=«3c5a.b401.9e7f»
  ignores:
    - ff:ff:ff:ff:ff:ff and 00:00:00:00:00:00
    - "fingerprint 3c:5a:b4:01:9e:7f:22:90:ab:41:07:c3:5d:18:e2:66"
