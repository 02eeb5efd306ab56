# Words are lower case. An underscore joins the words of a name.

# Types that end a street's name, by how much they say. Sources: USPS Publication 28, Royal Mail's PAF, AS 4590.
sure_types: >-
  street st road rd avenue ave av lane ln boulevard blvd terrace crescent cres parkway pkwy highway hwy turnpike tpke
  expressway expy freeway fwy motorway causeway cswy mews esplanade throughway trafficway skyway cul-de-sac marg salai
  sarani nagar veedhi gali मार्ग रोड नगर गली রোড সরণি লেন নগর স্ট্রিট
likely_types: >-
  alley aly arcade bayou beach bend bluff bluffs brae broadway brook brooks burg burgs bypass byway canyon cape chase
  circle circles cir circus cliff cliffs close court courts ct cove coves creek crest croft crossing crossroad
  crossroads dale dell drive drives dr drove embankment estate estates falls ferry ford fords forest garden gardens gdns
  garth glade glen glens grange grove groves gr gve harbor harbour harbors haven heath heights hts hill hills hollow
  inlet island islands isle knoll knolls lake lakes landing lanes lea loaf lodge manor manors meadow meadows mill mills
  mount mountain mountains orchard oval overpass parade pde park parks parkways pike pine pines place pl plain plains
  plaza plz prairie promenade quay ranch rapids ridge ridges river roads shoal shoals shore shores springs spur spurs
  square sq squares str stravenue streets ter terr tce trail trails trl underpass vale valley valleys viaduct village
  villages ville vista way wharf wynd xing avn bvd crt cl cct crsnt hway lndg mnr mtn holw jct rdg vly crk cyn
possible_types: >-
  annex approach bank bottom branch bridge camp center centers centre circuit club common commons concourse corner
  corners course curve cv dam divide end extension extensions ext fall field fields flat flats forge forges fork forks
  fort gate gateway green greens junction junctions key keys light lights link lock locks loop mall mission neck pass
  passage path point points pt port ports quadrant radial ramp rapid rest retreat rise route row rue run side spring
  station stream summit trace track tunnel union unions via view views walk walks wall ways well wells wood woods wy yard
# What the name of a neighbourhood or a building ends with.
area_types: >-
  colony layout vihar puram enclave society chs chsl chowk bazar bazaar bagh mohalla peth wadi pally palli ganj kunj
  niwas nivas bhavan bhawan sadan nilayam chawl apartments apts residency mansions taluk taluka tehsil mandal
  कॉलोनी कालोनी विहार चौक मोहल्ला बाजार बाज़ार सोसाइटी अपार्टमेंट কলোনি পাড়া পল্লী বাজার আবাসন
building_types: house cottage farm tower towers building complex villa villas chambers apartment mansion cross main

# Types that start a street's name.
sure_leading_types: >-
  rue avenue boulevard bd bld blvd chemin impasse allée allee quai ruelle faubourg calle avenida avda av avinguda
  carrer carretera ctra paseo passeig calzada camino carrera jirón pasaje callejón rambla glorieta rua rúa travessa
  alameda praça praca estrada rodovia viale piazza piazzale piazzetta corso vicolo lungomare contrada strada ulica ul
  aleja aleje osiedle náměstí námestie nábřeží třída ulice trg bulevardul calea bulevar jalan jln lorong
  улица ул проспект переулок бульвар вулиця вул οδός λεωφόρος
likely_leading_types: >-
  via place route cours passage square sentier promenade plaza plaça ronda travesía c/ largo beco borgo plac al pl os
  ave str am an_der an_den auf_dem auf_der im in_der unter_den zum zur
# Endings of one-word names, and types between a name and its number.
sure_endings: >-
  straße strasse gasse allee chaussee straat laan gracht plein steenweg singel dreef gatan vägen gränd gränden stigen
  torget veien vegen gaten vej stræde straeti stræti vænget katu kuja polku ntie stie braut vegur utca körút caddesi
  sokak sokağı bulvarı gatvė tänav puiestee maantee
likely_endings: >-
  weg platz damm ufer graben steig pfad markt kade dijk steeg gade allé gata väg vei veg torv stígur cesta ulica
# Only before a full stop, or as a word of their own.
short_endings: str út u tér tere rkp krt cad cd sok sk gate plass ring iela tie
# Other words that end in the same way.
other_endings: >-
  garantie christie dynastie amnestie bestie auntie instantie licentie referentie frequentie advertentie vakantie
  suggestie kwestie modestie speicherplatz arbeitsplatz sitzplatz parkplatz stellplatz steckplatz supermarkt
  arbeitsmarkt käufer läufer bahnsteig dateipfad brigade renegade dekade blockade rechenweg lösungsweg

# What a number follows.
dwellings: >-
  apt apartment appt apto appartement apartamento suite ste flat plot h.no hno h_no house_no house_number door_no d.no
  shop_no khasra blk wohnung piso depto dpto फ्लैट मकान प्लॉट ফ্ল্যাট বাড়ি বাসা প্লট
units: >-
  unit floor fl flr room rm building bldg block level lvl lot studio house door shop sector phase pocket ward wing tower
  stage quarter qtr villa office space spc trlr dept penthouse ph bloco sala casa andar bât bâtiment étage interno int
  scala lok सेक्टर वार्ड गली ब्लॉक সেক্টর ওয়ার্ড ব্লক রোড
boxes: >-
  postfach postbus postboks postilokero apartado apartado_postal apartado_de_correos caixa_postal casella_postale
  boîte_postale case_postale locked_bag private_bag post_box post_office_box skrytka_pocztowa
landmarks: near nr opp opposite behind beside next_to off dist distt district post po p.o via vill

directions: n s e w ne nw se sw north south east west northeast northwest southeast southwest
abbreviations: >-
  st rd ave av ln blvd dr ct pl sq cir cres ter terr tce hwy pkwy trl hts mt ft ste apt apts str ext n s e w ne nw se sw
  jr sr gen prof sta sto dott avda ctra bd bld ul al os jln opp nr dist distt vill co u rkp krt cad cd sok sk ул вул
particles: >-
  de del della delle dei degli di da do dos das du des la las le les los el y e van von der den dem ten ter am im an aan
  op sur sous en upon of na nad
# No name of a street or a town has them.
function_words: >-
  a an the and or but nor of in on at to for from with without by as is are was were be been has have had do does did
  will would can could should may might must not no this that these those it its i you he she we they my your his her
  our their me us him them if then than so when where which who what how why per more less each every all any some other
  please thanks thank regards dear hi hello before after since until into out up about over only also just now today
  tomorrow yesterday asap tonight last next here there am pm है हैं में पर से और का की के को আছে এবং থাকি
# An address stops before them.
other_fields: >-
  phone tel telephone mobile mob cell fax email e-mail mail contact call name attn attention date dob ssn account acct
  order invoice ref reference id total amount price card customer website web mr mrs ms miss usd eur gbp inr rs
  monday tuesday wednesday thursday friday saturday sunday january february september october november december
  gstin pan aadhaar passport license licence ticket status फोन फ़ोन मोबाइल नाम ফোন মোবাইল নাম
# After a number, they make it a quantity or a title.
counted: >-
  kb mb gb tb kib mib gib tib bit bits byte bytes hz khz mhz ghz rpm px dpi kg lb lbs oz mm cm km ft inch inches foot
  feet mile miles meter meters metre metres mph ml mg volt watt pack pcs piece pieces percent million billion thousand
  second seconds sec minute minutes min mins hour hours day days week weeks month months year years time times
  star stars easy simple quick best top great good bad different various possible important common major key
  more other free extra bonus reward rewards loyalty credit experience data hard flash disk usb ssd hdd external internal
  wheel speed way lane point step steps player person people bedroom bed door seat page pages line lines item items
  default public private primary secret access api http https tcp udp ssh server client error test tests unit code
  file files user users total active unique open closed invalid unknown missing fix fixed fixes add added remove removed
  update updated use support release event control network service services security video product basis talking
  national countries states cities locations stores customers addresses jan feb mar apr jun jul aug sep sept oct nov dec
# Before a number, they make it a reference or a version.
numbered: >-
  section chapter article part page pages figure fig table step item note rule clause paragraph appendix annex exhibit
  version v release build issue bug ticket pr line row column port error code status http rfc pep iso top best
  episode season volume vol track lesson level round week day year grade class model series type option windows python
  order invoice copyright fortune formula

# Words that lead up to an address.
sure_cues: >-
  address addresses addr residence domicile live_at lives_at living_at lived_at live_on lives_on reside_at resides_at
  residing_at resident_of domiciled_at r/o adresse anschrift dirección direccion domicilio endereço endereco morada
  indirizzo adres adress osoite पता ঠিকানা
likely_cues: >-
  located_at situated_at based_at staying_at live_in lives_in moved_to moving_to relocated_to ship_to ship_it_to
  shipped_to ships_to shipping_to deliver_to deliver_it_to delivered_to delivery_to send_to send_it_to sent_to mail_to
  mail_it_to mailed_to bill_to return_to meet_me_at property_at house_at home_at office_at premises_at corner_of
  location billing shipping delivery home
prepositions: at from to on in near of

state_codes: >-
  al ak az ar ca co ct de dc fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or pa
  ri sc sd tn tx ut vt va wa wv wi wy as gu mp pr vi fm mh pw aa ae ap
australian_state_codes: nsw vic qld sa wa tas nt act
regions: >-
  alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois indiana
  iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska
  nevada new_hampshire new_jersey new_mexico new_york north_carolina north_dakota ohio oklahoma oregon pennsylvania
  rhode_island south_carolina south_dakota tennessee texas utah vermont virginia washington west_virginia wisconsin
  wyoming puerto_rico alberta british_columbia manitoba new_brunswick newfoundland nova_scotia ontario quebec québec
  saskatchewan new_south_wales queensland tasmania western_australia south_australia
  andhra_pradesh arunachal_pradesh assam bihar chhattisgarh goa gujarat haryana himachal_pradesh jharkhand karnataka
  kerala madhya_pradesh maharashtra manipur meghalaya mizoram nagaland odisha orissa punjab rajasthan sikkim tamil_nadu
  telangana tripura uttar_pradesh uttarakhand west_bengal delhi chandigarh puducherry ladakh lakshadweep
  jammu_and_kashmir andaman_and_nicobar andaman_and_nicobar_islands dadra_and_nagar_haveli daman_and_diu
  दिल्ली उत्तर_प्रदेश मध्य_प्रदेश महाराष्ट्र बिहार राजस्थान हरियाणा পশ্চিমবঙ্গ
countries: >-
  usa us u.s.a u.s uk u.k uae united_states united_states_of_america united_kingdom united_arab_emirates great_britain
  england scotland wales northern_ireland ireland canada australia new_zealand india singapore malaysia indonesia
  philippines thailand vietnam japan china hong_kong taiwan south_korea pakistan bangladesh nepal sri_lanka israel
  turkey türkiye saudi_arabia qatar egypt morocco tunisia algeria nigeria ghana kenya south_africa germany deutschland
  austria österreich switzerland schweiz suisse france belgium belgië belgique netherlands the_netherlands nederland
  luxembourg spain españa portugal italy italia greece cyprus malta poland polska czechia czech_republic slovakia
  hungary slovenia croatia serbia romania bulgaria ukraine russia estonia latvia lithuania finland suomi sweden sverige
  norway norge denmark danmark iceland greenland mexico méxico brazil brasil argentina chile colombia peru perú uruguay
  paraguay ecuador bolivia venezuela costa_rica panama jamaica भारत ভারত বাংলাদেশ
