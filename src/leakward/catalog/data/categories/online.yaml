username:
  name: username
  groups: [identity]
  source: OpenID Connect's preferred_username claim and HTML autocomplete
  keys: [user name, screen name, login name, user login, user handle, gamertag]
  not_of: [db, database, datasource, sql, mysql, postgres, postgresql, pg, mongo, mongodb, redis, rabbitmq, amqp, kafka,
           sasl, elastic, elasticsearch, broker, smtp, imap, mail, ftp, sftp, ssh, ldap, bind, proxy, registry, docker, git,
           connection, server, master, admin, root, service, system, os, process, api, basic, bot, webhook, default]
  forms:
    # One capitalised word is how a chat webhook signs its messages.
    - pattern: '(?![A-Z][a-z]+\Z|[A-Z_]+\Z)@?[A-Za-z][\w.-]{2,31}+'
      require: answers.username
      link: key
      labelled: medium
    - pattern: '@?[A-Za-z][\w-]{2,31}+(?:\.[\w-]{1,31}+){0,2}(?![(\[])'
      require: answers.bare_username
      link: verb
      labelled: medium
  matches:
    - '{"username": "«mvoss»", "screen_name": "«Wren_4821»"}'
    - My username is «mira.voss».
  ignores:
    - '{"db": {"username": "shop"}, "username": "postgres", "DB_USERNAME": "orders"}'
    - '{"username": "deploy-bot", "text": "Done"}'
    - '{"username": "BUILDWATCH_NAME"}'
    - login(username=form.login, user_name=name)
    - The username is taken.

social_profile:
  name: social media profile
  groups: [contact]
  source: The networks' profile URLs. Only some show that the owner is a person; the rest need a label
  keys: [social profile, social media profile, social handle, social media handle, twitter handle, instagram handle,
         tiktok handle, telegram handle, twitter username, instagram username, telegram username, discord username,
         twitter profile, instagram profile, facebook profile, linkedin profile]
  forms:
    - pattern: >-
        (?:https?://)?(?:[a-z]{2,3}\.)?
        (?:linkedin\.com/in/(?!(?i:user-?name|your|example|profile))[\w%-]{3,100}+|facebook\.com/profile\.php\?id=\d{5,20})
      alone: medium
      prefixes: [linkedin.com/in/, facebook.com/profile.php]
      lead: '[a-z.:/]'
    - pattern: >-
        (?:https?://)?(?:www\.)?
        (?:(?:twitter|x|instagram|facebook|tiktok)\.com/|threads\.net/|t\.me/|bsky\.app/profile/|reddit\.com/u(?:ser)?/)
        @?[\w-]{2,50}+(?:\.[\w-]{1,50}+){0,3}(?:/(?!\w))?+(?!/)
      link: verb
      labelled: medium
      hints: [profile, profile url]
      phrases: &mine [my twitter is, my instagram is, my insta is, my tiktok is, my telegram is, my facebook is]
    - pattern: '@\w{2,30}+(?:\.\w{1,30}+){0,2}'
      link: verb
      labelled: medium
      phrases: *mine
    - pattern: '@?\w{2,30}+(?:\.\w{1,30}+){0,2}'
      require: answers.username
      link: key
      labelled: medium
  matches:
    - See «https://www.linkedin.com/in/mira-voss-4821» for more
    - '{"twitter_handle": "«@miravoss»", "profile_url": "«https://instagram.com/mira.voss»"}'
    - My Instagram is «@mira.voss».
  ignores:
    - Follow us at https://twitter.com/fernpost and https://www.linkedin.com/company/fernpost
    - '{"handle": "blue-shirt", "twitter:site": "@fernpost"}'
