# Messaging, payments, support and identity. In an example, DATA is the personal data.
twilio:
  - origins: twilio.rest
    calls: create* update* fetch* list* phone_numbers
    example: from twilio.rest import Client; Client().messages.create(to=DATA)
sendgrid:
  - origins: sendgrid
    calls: send post put patch
    example: from sendgrid import Mail, SendGridAPIClient; SendGridAPIClient().send(Mail(to_emails=DATA))
resend:
  - {origins: resend, calls: send* create* update*, example: "import resend; resend.Emails.send(DATA)"}
postmark:
  - origins: postmarker postmark
    calls: send*
    receiver: true
    example: from postmarker.core import PostmarkClient; PostmarkClient("k").emails.send(To=DATA)
mailchimp:
  - origins: mailchimp_marketing mailchimp_transactional mailchimp3 mandrill
    calls: send* add_list_member set_list_member update_list_member* batch_list_members create* update*
    example: import mailchimp_marketing; mailchimp_marketing.Client().lists.add_list_member("l", DATA)
mailgun:
  - origins: mailgun
    calls: create update
    example: from mailgun.client import Client; Client().messages.create(data=DATA)
mailjet:
  - {origins: mailjet_rest, calls: create update, example: "import mailjet_rest; mailjet_rest.Client().send.create(data=DATA)"}
brevo:
  - origins: sib_api_v3_sdk brevo_python brevo
    calls: send_* create_* update_*
    example: import sib_api_v3_sdk as sib; sib.ContactsApi().create_contact(sib.CreateContact(email=DATA))
customer-io:
  - origins: customerio
    calls: identify track* pageview send_* add_device
    example: from customerio import CustomerIO; CustomerIO("s", "k").identify(id=1, who=DATA)
klaviyo:
  - origins: klaviyo_api klaviyo
    calls: create_* update_* *subscribe_profiles track identify
    example: from klaviyo_api import KlaviyoAPI; KlaviyoAPI("k").Profiles.create_profile(DATA)
slack:
  - origins: slack_sdk slack slack_bolt
    calls: chat_* files_upload* users_lookupByEmail views_* api_call send send_dict
    example: from slack_sdk import WebClient; WebClient().chat_postMessage(channel="c", text=DATA)
discord:
  - origins: discord discord_webhook
    calls: send send_message execute
    receiver: true
    example: import discord; discord.SyncWebhook.from_url(url).send(DATA)
telegram:
  - origins: telegram telebot aiogram
    calls: send_* reply_* edit_message_*
    example: import telegram; telegram.Bot("k").send_message(1, DATA)
vonage:
  - {origins: vonage nexmo, calls: send* start_verification create_call, example: "import vonage; vonage.Vonage(auth).sms.send(DATA)"}
plivo:
  - {origins: plivo, calls: create, example: "import plivo; plivo.RestClient().messages.create(dst=DATA)"}
telnyx:
  - {origins: telnyx, calls: create send*, example: "import telnyx; telnyx.Telnyx().messages.send(to=DATA)"}
onesignal:
  - origins: onesignal onesignal_sdk
    calls: create_* update_* send_notification
    example: from onesignal.api.default_api import DefaultApi; DefaultApi().create_notification(DATA)
pusher:
  - {origins: pusher, calls: trigger*, example: "import pusher; pusher.Pusher('a').trigger('c', 'e', DATA)"}
expo:
  - origins: exponent_server_sdk
    calls: publish*
    example: from exponent_server_sdk import PushClient, PushMessage; PushClient().publish(PushMessage(body=DATA))
firebase:
  - origins: firebase_admin
    calls: send send_* create_user update_user get_user_by_* set add update push generate_*_link
    example: from firebase_admin import auth; auth.create_user(email=DATA)
stripe:
  - origins: stripe
    calls: &writes create* modify* update* confirm* search* list* attach* capture*
    example: import stripe; stripe.Customer.create(email=DATA)
braintree:
  - origins: braintree
    calls: create* update* sale credit search generate
    example: import braintree; braintree.BraintreeGateway(config).customer.create(DATA)
adyen:
  - origins: Adyen
    calls: payments payments_details sessions payment_methods payment_links authorise capture refund
    example: import Adyen; Adyen.Adyen().checkout.payments_api.payments(DATA)
razorpay:
  - {origins: razorpay, calls: create* edit, example: "import razorpay; razorpay.Client().customer.create(DATA)"}
paypal:
  - origins: paypalrestsdk paypalcheckoutsdk paypalserversdk
    calls: create* execute
    receiver: true
    example: import paypalrestsdk; paypalrestsdk.Payment(DATA).create()
square:
  - {origins: square, calls: *writes, example: "from square import Square; Square().customers.create(email_address=DATA)"}
plaid:
  - origins: plaid.api
    calls: "*_create *_get *_match *_update"
    example: from plaid.api.plaid_api import PlaidApi; PlaidApi().link_token_create(DATA)
chargebee:
  - {origins: chargebee, calls: *writes, example: "import chargebee; chargebee.Chargebee().Customer.create(DATA)"}
mollie:
  - {origins: mollie.api, calls: *writes, example: "from mollie.api.client import Client; Client().customers.create(DATA)"}
gocardless:
  - {origins: gocardless_pro, calls: *writes, example: "import gocardless_pro; gocardless_pro.Client().customers.create(DATA)"}
paddle:
  - {origins: paddle_billing, calls: *writes, example: "import paddle_billing; paddle_billing.Client('k').customers.create(DATA)"}
cashfree:
  - origins: cashfree_pg
    calls: PGCreateOrder PGCreateLink PGPayOrder
    example: from cashfree_pg.api_client import Cashfree; Cashfree().PGCreateOrder("v", DATA)
authorize-net:
  - origins: authorizenet.apicontrollers
    calls: "*Controller"
    example: from authorizenet.apicontrollers import createTransactionController as call; call(DATA)
easypost:
  - {origins: easypost, calls: create*, example: "import easypost; easypost.EasyPostClient('k').address.create(who=DATA)"}
shippo:
  - {origins: shippo, calls: create*, example: "import shippo; shippo.Shippo().addresses.create(DATA)"}
google-maps:
  - origins: googlemaps
    calls: geocode reverse_geocode directions distance_matrix places* find_place addressvalidation
    example: import googlemaps; googlemaps.Client("k").geocode(DATA)
ipinfo:
  - {origins: ipinfo, calls: getDetails getBatchDetails, example: "import ipinfo; ipinfo.getHandler('k').getDetails(DATA)"}
maxmind:
  - origins: geoip2.webservice minfraud
    calls: city country insights score factors
    example: import geoip2.webservice; geoip2.webservice.Client(1, "k").city(DATA)
intercom:
  - {origins: intercom, calls: *writes, example: "import intercom; intercom.Intercom().contacts.create(request=DATA)"}
zendesk:
  - {origins: zenpy, calls: *writes, example: "from zenpy import Zenpy; Zenpy().users.create(DATA)"}
hubspot:
  - origins: hubspot
    calls: create* update* upsert do_search
    example: from hubspot import HubSpot; HubSpot().crm.contacts.basic_api.create(DATA)
salesforce:
  - origins: simple_salesforce
    calls: create update upsert insert query* search
    example: from simple_salesforce import Salesforce; Salesforce().Contact.create(DATA)
airtable:
  - origins: pyairtable
    calls: create update batch_*
    example: from pyairtable import Api; Api("k").table("b", "t").create(DATA)
notion:
  - {origins: notion_client, calls: create update append, example: "import notion_client; notion_client.Client().pages.create(properties=DATA)"}
atlassian:
  - {origins: jira atlassian, calls: create_* add_comment update_*, example: "from jira import JIRA; JIRA().create_issue(DATA)"}
github:
  - origins: github
    calls: create_issue create_issue_comment create_comment create_gist invite_user
    example: from github import Github; Github().get_repo("r").create_issue(DATA)
google-workspace:
  - origins: gspread
    calls: append_row* insert_row* update update_*cell* share
    example: import gspread; gspread.service_account().open("s").sheet1.append_row([DATA])
pagerduty:
  - origins: pagerduty pdpyras
    calls: post put rpost rput trigger find
    example: import pagerduty; pagerduty.EventsApiV2Client("k").trigger(DATA, "s")
okta:
  - {origins: okta, calls: create_user* update_user*, example: "from okta.client import Client; Client().create_user(DATA)"}
auth0:
  - origins: auth0
    calls: create* update* signup search_users_by_email change_password
    example: from auth0.management import Auth0; Auth0("d", "t").users.create(DATA)
clerk:
  - {origins: clerk_backend_api, calls: *writes, example: "from clerk_backend_api import Clerk; Clerk().users.create(request=DATA)"}
workos:
  - {origins: workos, calls: create_* update_* send_*, example: "import workos; workos.WorkOSClient().user_management.create_user(email=DATA)"}
supabase:
  - origins: supabase
    calls: insert upsert update rpc sign_up sign_in_* upload invite_user_by_email
    example: from supabase import create_client; create_client(url, "k").table("t").insert(DATA)
