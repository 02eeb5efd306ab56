# A value of only these is a caption, a heading or a column's type.
of_forms: >-
  a all and answer any background birth birthplace born caste category choose city code country criminal date enum ethnic
  ethnicity etnia group history lab name nationality of one option or origin other others place question race record
  result results secret security select state status town trade type union unk value varchar
refusals: prefer declined decline undisclosed unspecified specified disclosed stated refused applicable
findings: positive negative reactive elevated raised high low normal abnormal detected deficient benign malignant

# An account with one of these in its name is a program's.
machines: >-
  admin administrator agent airflow alert alerts api apikey app application automation backup bot builder ci client cron
  daemon database db dba deploy deployer docker elastic etl ftp git github gitlab grafana ingest jenkins kafka kibana
  localhost mariadb minio mongo mongodb monitor monitoring mqtt mssql mysql neo nginx nobody notifier oauth oracle pg
  postgres postgresql postmaster prod production prometheus proxy rabbit rabbitmq readonly redis replica replication robot root
  runner sa service smtp sql srv staging svc sys system token ubuntu webhook worker www
# A name of only these stands for anyone.
roles: >-
  a account access anon bar baz data default demo dev dummy ec example fake foo guest id login me my name new owner read
  reader ro rw sample some someone test tester testing the u user username web write writer x

nationalities: >-
  afghan african albanian algerian american angolan argentine argentinian armenian australian austrian azerbaijani
  bahraini bangladeshi belarusian belgian bhutanese bolivian bosnian brazilian british bulgarian burmese cambodian
  cameroonian canadian chilean chinese colombian congolese costa croatian cuban cypriot czech danish dominican dutch
  ecuadorian egyptian emirati english eritrean estonian ethiopian fijian filipina filipino finnish french georgian
  german ghanaian greek guatemalan haitian honduran hungarian icelandic indian indonesian iranian iraqi irish israeli
  italian ivorian jamaican japanese jordanian kazakh kenyan korean kuwaiti lankan laotian latvian lebanese libyan
  lithuanian luxembourgish macedonian malagasy malaysian maldivian malian maltese mauritian mexican moldovan mongolian
  moroccan mozambican namibian nepalese nepali nicaraguan nigerian norwegian omani pakistani palestinian panamanian
  paraguayan peruvian polish portuguese qatari rican romanian russian rwandan salvadoran saudi scottish senegalese
  serbian singaporean slovak slovenian somali spanish sri stateless sudanese swedish swiss syrian taiwanese tanzanian
  thai tunisian turkish ugandan ukrainian uruguayan uzbek venezuelan vietnamese welsh yemeni zambian zealander
  zimbabwean new north south

# In Spanish, French, German, Portuguese, Hindi and Bengali. Without accents, and masculine where there is a choice.
gender_abroad: >-
  masculino femenino feminino hombre mujer varon homem mulher masculin feminin homme femme mannlich maennlich weiblich
  पुरुष महिला स्त्री পুরুষ মহিলা নারী
religion_abroad: >-
  catolico cristiano cristao crista evangelico protestante musulman muculmano judio judeu judia budista hindu ateo ateu
  agnostico espirita catholique chretien protestant juif juive bouddhiste athee katholisch evangelisch christlich
  muslimisch islamisch judisch juedisch buddhistisch konfessionslos हिंदू हिन्दू मुस्लिम इस्लाम मुसलमान सिख ईसाई बौद्ध जैन
  হিন্দু ইসলাম মুসলিম মুসলমান বৌদ্ধ খ্রিস্টান
marital_status_abroad: >-
  soltero casado divorciado viudo separado solteiro viuvo celibataire marie divorce veuf veuve pacse separe ledig
  verheiratet geschieden verwitwet विवाहित अविवाहित विधवा विधुर तलाकशुदा বিবাহিত অবিবাহিত বিধবা
nationality_abroad: >-
  espanol mexicano argentino colombiano peruano chileno venezolano ecuatoriano cubano boliviano estadounidense aleman
  frances italiano portugues brasileno britanico marroqui rumano brasileiro espanhol angolano mocambicano americano
  francais belge suisse canadien allemand espagnol italien portugais britannique marocain algerien tunisien senegalais
  deutsch osterreichisch schweizerisch turkisch polnisch italienisch franzosisch syrisch ukrainisch rumanisch
  भारतीय नेपाली ভারতীয় বাংলাদেশী বাংলাদেশি
